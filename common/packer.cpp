#include "common/packer.h"

#include <msgpack/pack.hpp>

#include "common/value.h"

namespace plenum {
namespace {

msgpack::packer<Buffer> into(Buffer& buffer) { return {buffer}; }

template <typename Tree>
void pack_tree(Packer& out, const Tree& tree) {
  switch (tree.type()) {
    case Type::null:
      out.null();
      break;
    case Type::boolean:
      out.flag(tree.flag());
      break;
    case Type::integer:
      out.integer(tree.integer());
      break;
    case Type::real:
      out.real(tree.number());
      break;
    case Type::text:
      out.text(tree.text());
      break;
    case Type::bytes:
      out.bytes(tree.text());
      break;
    case Type::array:
      out.array(tree.size());
      for (const auto& item : tree.items()) pack_tree(out, item);
      break;
    case Type::object:
      out.object(tree.size());
      for (const auto& member : tree.members()) pack_tree(out.text(member.key), member.value);
      break;
  }
}

}  // namespace

Packer& Packer::null() {
  into(buffer_).pack_nil();
  return *this;
}

Packer& Packer::flag(bool value) {
  if (value) {
    into(buffer_).pack_true();
  } else {
    into(buffer_).pack_false();
  }
  return *this;
}

Packer& Packer::integer(int64_t value) {
  into(buffer_).pack_int64(value);
  return *this;
}

Packer& Packer::natural(uint64_t value) {
  into(buffer_).pack_uint64(value);
  return *this;
}

Packer& Packer::real(double value) {
  into(buffer_).pack_double(value);
  return *this;
}

Packer& Packer::text(std::string_view value) {
  into(buffer_).pack_str(static_cast<uint32_t>(value.size()));
  return packed(value);
}

Packer& Packer::bytes(std::string_view value) {
  into(buffer_).pack_bin(static_cast<uint32_t>(value.size()));
  return packed(value);
}

Packer& Packer::array(size_t size) {
  into(buffer_).pack_array(static_cast<uint32_t>(size));
  return *this;
}

Packer& Packer::object(size_t size) {
  into(buffer_).pack_map(static_cast<uint32_t>(size));
  return *this;
}

Packer& Packer::value(const Value& value) {
  pack_tree(*this, value);
  return *this;
}

Packer& Packer::value(View value) {
  pack_tree(*this, value);
  return *this;
}

std::string to_msgpack(const Value& value) { return Packer().value(value).str(); }

Value from_msgpack(std::string_view bytes) {
  thread_local Document document;
  return Value(document.unpack(bytes));
}

}  // namespace plenum
