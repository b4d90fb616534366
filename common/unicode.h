// Code points, for the rules that compare or read people's text. All text here is valid UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plenum {

// Removes the first character, and returns it.
char32_t take_character(std::string_view& utf8);
void append_character(std::string& utf8, char32_t code);
// NFC, after whatever else utf8proc's `options` ask for.
std::string normalized(std::string_view utf8, int options = 0);
// Of a decimal digit in any script.
std::optional<int> digit_value(char32_t code);
bool is_printable_ascii(std::string_view bytes);

}  // namespace plenum
