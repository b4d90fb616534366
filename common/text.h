// People's text. Lengths count code points after NFC, as `[...text.normalize()].length` does in a browser.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/error.h"

namespace plenum {

struct TextRules {
  size_t most_characters = 0;
  bool multiline = false;  // otherwise line breaks become spaces
  bool may_be_empty = false;
};

// NFC, LF line ends, no outer white space but the indentation of several lines, no control characters and no direction
// overrides. A refusal names `field`.
Result<std::string> clean_text(std::string_view raw, const TextRules& rules, std::string_view field = "The text");
// Equal for texts that differ only in case, compatibility forms, invisible characters or runs of spaces.
std::string fold_text(std::string_view clean);
bool is_utf8(std::string_view bytes);
size_t count_characters(std::string_view utf8);
std::string_view trim_spaces(std::string_view text);

}  // namespace plenum
