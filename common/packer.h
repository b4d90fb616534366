// Writing msgpack.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/buffer.h"

namespace plenum {

class Value;
class View;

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

std::string to_msgpack(const Value& value);
// For msgpack that Plenum wrote itself. Throws if it is damaged.
Value from_msgpack(std::string_view bytes);

}  // namespace plenum
