#include "common/json.h"

#include <rapidjson/writer.h>

#include <algorithm>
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

// Escaping and reals are RapidJSON's: signed leaves hold its upper-case escapes, and the API its spelling of reals.
// Punctuation, integers and plain text, which make up a receipt, go straight out.
template <typename Write>
void with_writer(Buffer& out, Write write) {
  Output output{&out};
  rapidjson::Writer<Output> writer(output);
  write(writer);
}

inline void write_text(Buffer& out, std::string_view text) {
  const auto needs_escape = [](char byte) { return static_cast<uint8_t>(byte) < ' ' || byte == '"' || byte == '\\'; };
  if (std::any_of(text.begin(), text.end(), needs_escape)) {
    return with_writer(out, [&](auto& writer) { writer.String(text.data(), static_cast<unsigned>(text.size())); });
  }
  char* quoted = out.extend(text.size() + 2);
  quoted[0] = quoted[text.size() + 1] = '"';
  text.copy(quoted + 1, text.size());
}

template <typename Tree>
void write_tree(Buffer& out, const Tree& tree) {
  bool first = true;
  switch (tree.type()) {
    case Type::null:
      return out.append("null");
    case Type::boolean:
      return out.append(tree.flag() ? "true" : "false");
    case Type::integer:
      return write_decimal(out, tree.integer());
    case Type::real:
      return with_writer(out, [&](auto& writer) { writer.Double(std::isfinite(tree.number()) ? tree.number() : 0); });
    case Type::text:
      return write_text(out, tree.text());
    case Type::bytes:
      out.append('"');
      write_base64url(out, tree.text());
      return out.append('"');
    case Type::array:
      out.append('[');
      for (const auto& item : tree.items()) {
        if (!std::exchange(first, false)) out.append(',');
        write_tree(out, item);
      }
      return out.append(']');
    case Type::object:
      out.append('{');
      for (const auto& member : tree.members()) {
        if (!std::exchange(first, false)) out.append(',');
        write_text(out, member.key);
        out.append(':');
        write_tree(out, member.value);
      }
      return out.append('}');
  }
}

template <typename Tree>
std::string to_text(const Tree& tree) {
  Buffer out;
  write_tree(out, tree);
  return std::string(out.view());
}

}  // namespace

void write_json(Buffer& out, const Value& value) { write_tree(out, value); }
void write_json(Buffer& out, View value) { write_tree(out, value); }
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
