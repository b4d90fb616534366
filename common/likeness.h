// When two texts are the same. Each function takes a result of `clean_text`, and gives a key to compare.
#pragma once

#include <string>
#include <string_view>

namespace plenum {

// Equal for texts that a screen draws alike.
std::string look_of(std::string_view clean);
// Equal for texts that differ only in case, in spacing, or in the punctuation and widths that a keyboard chooses.
// Signed word counts depend on it.
std::string word_key(std::string_view clean);
// A printed code as someone typed or pasted it, unchecked: its letters in capitals, and its digits. Empty if the
// text is too long to be one.
std::string code_in(std::string_view typed);

}  // namespace plenum
