#include "common/json.h"

#include <rapidjson/writer.h>

#include <charconv>
#include <cmath>

#include "common/encoding.h"

namespace plenum {
namespace {

// A Buffer as an output stream for RapidJSON.
struct Output {
  using Ch = char;
  void Put(char byte) const { buffer->append(byte); }
  void Flush() {}
  Buffer* buffer;
};

using Writer = rapidjson::Writer<Output>;

template <typename Tree>
void write_tree(Writer& writer, Buffer& out, const Tree& tree) {
  switch (tree.type()) {
    case Type::null:
      writer.Null();
      break;
    case Type::boolean:
      writer.Bool(tree.flag());
      break;
    case Type::integer:
      writer.Int64(tree.integer());
      break;
    case Type::real:
      writer.Double(std::isfinite(tree.number()) ? tree.number() : 0);
      break;
    case Type::text:
      writer.String(tree.text().empty() ? "" : tree.text().data(), static_cast<unsigned>(tree.text().size()));
      break;
    case Type::bytes:
      writer.RawValue("\"", 1, rapidjson::kStringType);
      write_base64url(out, tree.text());
      out.append('"');
      break;
    case Type::array:
      writer.StartArray();
      for (const auto& item : tree.items()) write_tree(writer, out, item);
      writer.EndArray();
      break;
    case Type::object:
      writer.StartObject();
      for (const auto& member : tree.members()) {
        writer.Key(member.key.data(), static_cast<unsigned>(member.key.size()));
        write_tree(writer, out, member.value);
      }
      writer.EndObject();
      break;
  }
}

template <typename Tree>
void write_root(Buffer& out, const Tree& tree) {
  thread_local Writer writer;
  Output output{&out};
  writer.Reset(output);
  write_tree(writer, out, tree);
}

template <typename Tree>
std::string to_text(const Tree& tree) {
  Buffer out;
  write_root(out, tree);
  return std::string(out.view());
}

}  // namespace

void write_json(Buffer& out, const Value& value) { write_root(out, value); }
void write_json(Buffer& out, View value) { write_root(out, value); }
std::string to_json(const Value& value) { return to_text(value); }
std::string to_json(View value) { return to_text(value); }

void write_decimal(Buffer& out, int64_t integer) {
  constexpr size_t most_digits = 20;
  char* start = out.extend(most_digits);
  out.truncate(static_cast<size_t>(std::to_chars(start, start + most_digits, integer).ptr - out.data()));
}

Result<Value> from_json(std::string_view text) {
  Document document;
  const auto root = document.parse_json(text);
  if (!root) return root.error();
  return Value(*root);
}

}  // namespace plenum
