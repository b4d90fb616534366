#include "common/text.h"

#include <absl/strings/ascii.h>
#include <simdjson.h>
#include <utf8proc.h>

#include <algorithm>
#include <vector>

namespace plenum {
namespace {

// A character is at most 4 bytes, and NFC joins at most 4 into one.
constexpr size_t most_bytes_per_character = 16;
// Normalising sorts each run of marks in quadratic time. No script stacks over 30 (Unicode Standard Annex 15).
constexpr size_t most_marks_in_a_row = 64;

const utf8proc_uint8_t* raw(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }

bool is_plain(char byte) { return byte >= ' ' && byte <= '~'; }

// Not utf8proc_map, which decomposes the text twice and allocates.
std::string map_text(std::string_view text, int more_options) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | more_options);
  thread_local std::vector<utf8proc_int32_t> codes(256);
  const auto decompose = [&] {
    return utf8proc_decompose(raw(text), std::ssize(text), codes.data(), std::ssize(codes) - 1, options);
  };
  auto size = decompose();
  if (size >= std::ssize(codes)) {
    codes.resize(static_cast<size_t>(size) + 1);
    size = decompose();
  }
  if (size > 0) size = utf8proc_reencode(codes.data(), size, options);
  return size > 0 ? std::string(reinterpret_cast<char*>(codes.data()), static_cast<size_t>(size)) : "";
}

// Below U+0300 there are no marks, and every character is in NFC.
bool is_below_marks(std::string_view utf8) {
  return std::all_of(utf8.begin(), utf8.end(), [](char byte) { return static_cast<uint8_t>(byte) < 0xCC; });
}

bool is_blank(std::string_view clean) {
  const auto is_visible = [](char byte) { return byte != ' ' && is_plain(byte); };
  return std::none_of(clean.begin(), clean.end(), is_visible) && fold_text(clean).empty();
}

int32_t take_character(std::string_view& utf8) {
  int32_t code = 0;
  utf8.remove_prefix(static_cast<size_t>(utf8proc_iterate(raw(utf8), static_cast<ssize_t>(utf8.size()), &code)));
  return code;
}

bool is_line_break(int32_t code) { return code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029; }

// Overrides can make the text around them read backwards. Marks and joiners, which real scripts need, stay.
bool is_dropped(int32_t code) {
  return utf8proc_category(code) == UTF8PROC_CATEGORY_CC || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFEFF;
}

// Invisible characters don't end a run, since folding removes them. It makes marks of the half-width voicing signs.
bool has_too_many_marks(std::string_view text) {
  size_t run = 0;
  while (!text.empty() && run <= most_marks_in_a_row) {
    const int32_t code = take_character(text);
    const utf8proc_property_t& property = *utf8proc_get_property(code);
    if (property.ignorable != 0) continue;
    const bool is_mark = property.category == UTF8PROC_CATEGORY_MN || property.category == UTF8PROC_CATEGORY_MC ||
                         code == 0xFF9E || code == 0xFF9F;
    run = is_mark ? run + 1 : 0;
  }
  return run > most_marks_in_a_row;
}

std::string without_controls(std::string_view text, bool multiline) {
  std::string kept;
  size_t visible_end = 0;
  while (!text.empty()) {
    if (text.starts_with("\r\n")) text.remove_prefix(1);
    const char* start = text.data();
    const int32_t code = take_character(text);
    if (is_line_break(code) || code == '\t') {
      if (!kept.empty()) kept += multiline && code != '\t' ? '\n' : ' ';
    } else if (utf8proc_category(code) == UTF8PROC_CATEGORY_ZS) {
      if (!kept.empty()) kept.append(start, text.data());
    } else if (!is_dropped(code)) {
      kept.append(start, text.data());
      visible_end = kept.size();
    }
  }
  kept.resize(visible_end);
  return kept;
}

}  // namespace

Result<std::string> clean_text(std::string_view raw, const TextRules& rules) {
  const auto too_long = [&] {
    return Error{Code::invalid_input, "is too long: at most " + std::to_string(rules.most_characters) + " characters."};
  };
  raw = trim_spaces(raw);
  if (raw.size() > rules.most_characters * most_bytes_per_character) return too_long();
  const bool plain = std::all_of(raw.begin(), raw.end(), is_plain);
  if (!plain && !is_utf8(raw)) return Error{Code::invalid_input, "is not valid UTF-8."};
  std::string text = plain ? std::string(raw) : without_controls(raw, rules.multiline);
  if (!plain && !is_below_marks(text)) {
    if (has_too_many_marks(text)) {
      return invalid("has too many combining marks in a row: at most " + std::to_string(most_marks_in_a_row) + '.');
    }
    text = map_text(text, 0);
  }
  if (text.size() > rules.most_characters && count_characters(text) > rules.most_characters) return too_long();
  if (!rules.may_be_empty && is_blank(text)) return invalid("must not be empty.");
  return text;
}

std::string fold_text(std::string_view clean) {
  std::string folded = std::all_of(clean.begin(), clean.end(), is_plain)
                           ? absl::AsciiStrToLower({clean.data(), clean.size()})
                           : map_text(clean, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::replace(folded.begin(), folded.end(), '\n', ' ');
  const auto both_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  folded.erase(std::unique(folded.begin(), folded.end(), both_spaces), folded.end());
  return std::string(trim_spaces(folded));
}

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes.data(), bytes.size()); }

size_t count_characters(std::string_view utf8) {
  const auto starts_character = [](char byte) { return (static_cast<uint8_t>(byte) & 0xC0) != 0x80; };
  return static_cast<size_t>(std::count_if(utf8.begin(), utf8.end(), starts_character));
}

std::string_view trim_spaces(std::string_view text) {
  const auto is_space = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace plenum
