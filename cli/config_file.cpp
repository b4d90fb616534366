#include "cli/config_file.h"

#include <algorithm>

#include "common/text.h"

namespace plenum {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view no_break_space = "\xC2\xA0";

// Text copied from a web page brings no-break spaces along.
std::string_view trimmed(std::string_view text) {
  text = trim_spaces(text);
  if (text.starts_with(no_break_space)) return trimmed(text.substr(no_break_space.size()));
  return text.ends_with(no_break_space) ? trimmed(text.substr(0, text.size() - no_break_space.size())) : text;
}

// Outside quotes, a comment starts at a "#" that follows a space.
Result<std::string> read_value(std::string_view text) {
  if (text.starts_with("“") || text.starts_with("‘")) return bad_file("use straight quotes, or none");
  if (!text.starts_with('"') && !text.starts_with('\'')) {
    const size_t end = text.starts_with('#') ? 0 : std::min(text.find(" #"), text.find("\t#"));
    return std::string(trimmed(text.substr(0, end)));
  }
  const size_t end = text.find(text.front(), 1);
  if (end == std::string_view::npos) return bad_file("the quote is never closed");
  const std::string_view rest = trimmed(text.substr(end + 1));
  if (!rest.empty() && !rest.starts_with('#')) return bad_file(in_quotes(rest) + " follows the closing quote");
  return std::string(text.substr(1, end - 1));
}

Refusal add_line(std::vector<ConfigLine>& lines, size_t number, std::string_view line) {
  if (line.empty() || line.starts_with('#')) return {};
  if (!is_utf8(line) || line.find('\0') != std::string_view::npos) {
    return bad_file("this is not UTF-8. Save the file as UTF-8");
  }
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) return bad_file("expected name = value, not " + in_quotes(line));
  const std::string name(trimmed(line.substr(0, equals)));
  for (const ConfigLine& earlier : lines) {
    if (earlier.name == name) {
      return bad_file(name + " is set on line " + std::to_string(earlier.number) + " too");
    }
  }
  const auto value = read_value(trimmed(line.substr(equals + 1)));
  if (!value) return value.error();
  lines.push_back({number, name, *value});
  return {};
}

}  // namespace

Result<std::vector<ConfigLine>> parse_config(std::string_view text) {
  constexpr size_t most_bytes = 64 * 1024;
  if (text.size() > most_bytes) {
    return bad_file("1: the file has over " + std::to_string(most_bytes) + " bytes");
  }
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<ConfigLine> lines;
  for (size_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (const Refusal refusal = add_line(lines, number, trimmed(text.substr(0, end)))) {
      return bad_file(std::to_string(number) + ": " + refusal->message);
    }
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

}  // namespace plenum
