#include "common/text.h"

#include <absl/strings/ascii.h>
#include <simdjson.h>
#include <utf8proc.h>

#include <algorithm>

#include "common/refusal.h"
#include "common/unicode.h"
#include "common/value.h"

namespace plenum {
namespace {

// A character is at most 4 bytes, and NFC joins at most 4 into one.
constexpr size_t most_bytes_per_character = 16;
// Normalising sorts each run of marks in quadratic time. No script stacks over 30 (Unicode Standard Annex 15).
constexpr size_t most_marks_in_a_row = 64;

// Below U+0300 there are no marks, and every character is in NFC.
bool is_below_marks(std::string_view utf8) {
  return std::all_of(utf8.begin(), utf8.end(), [](char byte) { return static_cast<uint8_t>(byte) < 0xCC; });
}

bool is_blank(std::string_view clean) {
  const auto is_visible = [](char byte) { return byte > ' ' && byte <= '~'; };
  return std::none_of(clean.begin(), clean.end(), is_visible) && fold_text(clean).empty();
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
    const auto code = static_cast<int32_t>(take_character(text));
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
    const auto code = static_cast<int32_t>(take_character(text));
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

// The spaces in front of a text of several lines are the first line's indentation.
std::string indentation_of(std::string_view raw, std::string_view trimmed) {
  if (trimmed.find('\n') == std::string_view::npos) return {};
  const std::string_view before = raw.substr(0, static_cast<size_t>(trimmed.data() - raw.data()));
  return std::string(before.size() - (before.find_last_of("\r\n") + 1), ' ');
}

}  // namespace

Result<std::string> clean_text(std::string_view raw, const TextRules& rules, std::string_view field) {
  const auto too_long = [&] {
    return refused<Code::invalid_input, "textTooLong", "{field} is too long: at most {most} characters.">(
        field, rules.most_characters);
  };
  const std::string_view trimmed = trim_spaces(raw);
  if (trimmed.size() > rules.most_characters * most_bytes_per_character) return too_long();
  const bool plain = is_printable_ascii(trimmed);
  if (!plain && !is_utf8(trimmed)) return refused<Code::invalid_input, "notUtf8", "{field} is not valid UTF-8.">(field);
  std::string text = plain ? std::string(trimmed) : without_controls(trimmed, rules.multiline);
  if (!plain && !is_below_marks(text)) {
    if (has_too_many_marks(text)) {
      return refused<Code::invalid_input, "tooManyMarks",
                     "{field} has too many combining marks in a row: at most {most}.">(field, most_marks_in_a_row);
    }
    text = normalized(text);
  }
  if (!plain && rules.multiline && !text.empty()) text.insert(0, indentation_of(raw, trimmed));
  if (text.size() > rules.most_characters && count_characters(text) > rules.most_characters) return too_long();
  if (!rules.may_be_empty && is_blank(text))
    return refused<Code::invalid_input, "textEmpty", "{field} must not be empty.">(field);
  return text;
}

std::string fold_text(std::string_view clean) {
  std::string folded = is_printable_ascii(clean)
                           ? absl::AsciiStrToLower({clean.data(), clean.size()})
                           : normalized(clean, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::replace(folded.begin(), folded.end(), '\n', ' ');
  absl::RemoveExtraAsciiWhitespace(&folded);
  return folded;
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
