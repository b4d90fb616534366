#include "common/likeness.h"

#include <absl/strings/ascii.h>
#include <utf8proc.h>

#include <algorithm>

#include "common/text.h"
#include "common/unicode.h"

namespace plenum {
namespace {

constexpr char32_t joiner = 0x200D;
constexpr size_t most_typed_code_bytes = 128;

const utf8proc_property_t& property_of(char32_t code) { return *utf8proc_get_property(static_cast<int32_t>(code)); }

bool is_space(char32_t code) { return property_of(code).category == UTF8PROC_CATEGORY_ZS; }
bool is_invisible(char32_t code) { return property_of(code).ignorable != 0; }
bool is_tag(char32_t code) { return code >= 0xE0020 && code <= 0xE007F; }
bool is_among(char32_t code, std::u32string_view set) { return set.find(code) != std::u32string_view::npos; }

bool is_symbol(char32_t code) {
  const auto category = property_of(code).category;
  const bool is_newer_emoji = category == UTF8PROC_CATEGORY_CN && code >= 0x1F000;
  return category == UTF8PROC_CATEGORY_SO || category == UTF8PROC_CATEGORY_SM || is_newer_emoji;
}

// A joiner makes one picture of two, and tags after the black flag choose a region's flag.
bool shapes_emoji(char32_t before, char32_t code, std::string_view after) {
  if (is_tag(code)) return before == U'🏴' || is_tag(before);
  return code == joiner && before > 0x7F && !after.empty() && is_symbol(take_character(after));
}

// Joiners and variation selectors choose a letter's or a symbol's form, but not in the alphabets up to Armenian.
bool shapes_letter(char32_t before, char32_t code) {
  const bool selects = property_of(code).category == UTF8PROC_CATEGORY_MN || code == joiner || code == 0x200C;
  return selects && before >= 0x590;
}

// Wide and narrow letters, and Arabic's forms for each place in a word.
bool is_form_of_a_letter(char32_t code) {
  switch (property_of(code).decomp_type) {
    case UTF8PROC_DECOMP_TYPE_WIDE:
    case UTF8PROC_DECOMP_TYPE_NARROW:
    case UTF8PROC_DECOMP_TYPE_INITIAL:
    case UTF8PROC_DECOMP_TYPE_MEDIAL:
    case UTF8PROC_DECOMP_TYPE_FINAL:
    case UTF8PROC_DECOMP_TYPE_ISOLATED:
      return true;
    default:
      return false;
  }
}

// What a plain keyboard has in its place. Empty for any other character.
std::string_view plain_punctuation(char32_t code) {
  if (is_space(code)) return " ";
  if (is_among(code, U"`´‘’‚‛ʼʻ′׳")) return "'";
  if (is_among(code, U"“”„‟«»″״")) return "\"";
  if (is_among(code, U"‐‑‒–—−־")) return "-";
  if (is_among(code, U"。｡۔")) return ".";
  if (is_among(code, U"、､،")) return ",";
  if (code == U'؟') return "?";
  return code == U'…' ? "..." : "";
}

// Two languages lose something in capitals, which is therefore ignored: Greek its accent, and Turkish, on other
// keyboards, the difference between its dotted and dotless i.
char32_t as_in_capitals(char32_t code) {
  constexpr std::u32string_view marked = U"άέήίόύώΐΰΆΈΉΊΌΎΏİı";
  constexpr std::u32string_view bare = U"αεηιουωϊϋαεηιουωii";
  const size_t place = marked.find(code);
  return place == std::u32string_view::npos ? code : bare[place];
}

std::string folded_word(std::string_view text) {
  std::string kept;
  for (char32_t before = 0; !text.empty();) {
    const char* start = text.data();
    const char32_t code = take_character(text);
    if (is_invisible(code) && !shapes_emoji(before, code, text)) continue;
    before = code;
    if (const std::string_view plain = plain_punctuation(code); !plain.empty()) {
      kept += plain;
    } else if (is_form_of_a_letter(code)) {
      kept += normalized({start, text.data()}, UTF8PROC_COMPAT);
    } else {
      append_character(kept, as_in_capitals(code));
    }
  }
  return normalized(kept, UTF8PROC_CASEFOLD);
}

}  // namespace

std::string look_of(std::string_view clean) {
  std::string look;
  for (char32_t before = 0; !clean.empty();) {
    const char32_t code = take_character(clean);
    if (is_invisible(code) && !shapes_emoji(before, code, clean) && !shapes_letter(before, code)) continue;
    if (code == '\n') look.erase(look.find_last_not_of(' ') + 1);
    append_character(look, is_space(code) ? U' ' : code);
    before = code;
  }
  look.erase(look.find_last_not_of(" \n") + 1);
  if (look.find('\n') == std::string::npos) look.erase(0, look.find_first_not_of(' '));
  return normalized(look);
}

std::string word_key(std::string_view clean) {
  std::string key =
      is_printable_ascii(clean) ? absl::AsciiStrToLower({clean.data(), clean.size()}) : folded_word(clean);
  std::ranges::replace(key, '`', '\'');
  absl::RemoveExtraAsciiWhitespace(&key);
  // A phone makes a dash of two hyphens. At either end, as in "i--", they are meant as they are.
  for (size_t at = 0; (at = key.find("--", at + 1)) != std::string::npos && at + 2 < key.size();) key.erase(at, 1);
  return key;
}

// A Cyrillic or Greek keyboard has keys that look like the printed capitals.
std::string code_in(std::string_view typed) {
  constexpr std::u32string_view lookalikes = U"авекмнорстхαβεζηικμνορτυχ";
  constexpr std::string_view meant = "ABEKMHOPCTXABEZHIKMNOPTYX";
  std::string code;
  if (typed.size() > most_typed_code_bytes || !is_utf8(typed)) return code;
  const std::string folded = fold_text(typed);
  for (std::string_view rest = folded; !rest.empty();) {
    const char32_t letter = take_character(rest);
    if (const auto digit = digit_value(letter)) {
      code += static_cast<char>('0' + *digit);
    } else if (const size_t place = lookalikes.find(letter); place != std::u32string_view::npos) {
      code += meant[place];
    } else if (property_of(letter).category == UTF8PROC_CATEGORY_LL) {
      append_character(code, letter);
    }
  }
  return absl::AsciiStrToUpper(code);
}

}  // namespace plenum
