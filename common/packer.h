// Writing msgpack.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/buffer.h"
#include "common/view.h"

namespace plenum {

class Value;

class Packer {
 public:
  Packer& null();
  Packer& flag(bool value);
  Packer& integer(int64_t value);
  Packer& natural(uint64_t value);
  Packer& real(double value);
  Packer& text(std::string_view value);
  Packer& bytes(std::string_view value);
  // Each is followed by that many items, or keys and values.
  Packer& array(size_t size);
  Packer& object(size_t size);
  Packer& value(const Value& value);
  Packer& value(View value);
  // Copies what is msgpack already.
  Packer& packed(std::string_view msgpack) {
    buffer_.append(msgpack);
    return *this;
  }

  std::string_view view() const { return buffer_.view(); }
  std::string str() const { return std::string(view()); }
  size_t size() const { return buffer_.size(); }
  bool empty() const { return buffer_.empty(); }
  void truncate(size_t size) { buffer_.truncate(size); }
  Packer& clear() {
    buffer_.clear();
    return *this;
  }

 private:
  Buffer buffer_;
};

// Owns what a View of it points into, for handing a Value or an error to code that reads a View.
class Packed {
 public:
  explicit Packed(const Value& value) : Packed(std::move(Packer().value(value))) {}
  explicit Packed(Packer&& packer) : packer_(std::move(packer)), view_(document_.unpack(packer_.view())) {}
  operator View() const { return view_; }

 private:
  Packer packer_;
  Document document_;
  View view_;
};

std::string to_msgpack(const Value& value);
// For msgpack that Plenum wrote itself. Throws if it is damaged.
Value from_msgpack(std::string_view bytes);

}  // namespace plenum
