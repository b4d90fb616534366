// Bytes as text, and numbers as keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/buffer.h"

namespace plenum {

// Without padding. Decoding takes only the one spelling that encoding gives.
void write_base64url(Buffer& out, std::string_view bytes);
std::string to_base64url(std::string_view bytes);
std::optional<std::string> from_base64url(std::string_view text);
// The standard alphabet, with padding, as other programs use it.
std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);
std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);
// All of the text must be the number.
std::optional<int64_t> from_decimal(std::string_view text);

// Eight big-endian bytes, which sort as the numbers do.
std::string to_key(uint64_t number);
// Reads the last eight bytes.
uint64_t from_key(std::string_view key);

}  // namespace plenum
