#include "gateway/socket/salvage.h"

#include <string>

#include "common/text.h"
#include "common/view.h"

namespace plenum {
namespace {

// What lies between the commas of the array or object that `text` starts with. It follows only brackets and quotes,
// since a parser would stop at the first fault.
std::vector<std::string_view> parts_of(std::string_view text) {
  std::vector<std::string_view> parts;
  size_t start = 1;
  size_t depth = 0;
  bool quoted = false;
  for (size_t at = start; at < text.size(); ++at) {
    const char byte = text[at];
    if (quoted) {
      if (byte == '\\') ++at;
      quoted = byte != '"';
    } else if (byte == '"') {
      quoted = true;
    } else if (byte == '[' || byte == '{') {
      ++depth;
    } else if (byte == ']' || byte == '}') {
      if (depth-- == 0) text = text.substr(0, at);
    } else if (byte == ',' && depth == 0) {
      parts.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  parts.push_back(text.substr(start));
  return parts;
}

}  // namespace

std::vector<std::string_view> packets_in(std::string_view message) {
  message = trim_spaces(message);
  return message.starts_with('[') ? parts_of(message) : std::vector{message};
}

std::optional<int64_t> call_in(std::string_view packet) {
  packet = trim_spaces(packet);
  if (!packet.starts_with('{')) return std::nullopt;
  for (const std::string_view member : parts_of(packet)) {
    if (!trim_spaces(member).starts_with(R"("cid")")) continue;
    Document document;
    const auto parsed = document.parse_json('{' + std::string(member) + '}');
    if (parsed && (*parsed)["cid"].type() == Type::integer) return (*parsed)["cid"].integer();
    break;
  }
  return std::nullopt;
}

}  // namespace plenum
