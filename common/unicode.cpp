#include "common/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

namespace plenum {
namespace {

const utf8proc_uint8_t* raw(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }

bool is_digit(char32_t code) { return utf8proc_category(static_cast<int32_t>(code)) == UTF8PROC_CATEGORY_ND; }

}  // namespace

char32_t take_character(std::string_view& utf8) {
  int32_t code = 0;
  utf8.remove_prefix(static_cast<size_t>(utf8proc_iterate(raw(utf8), std::ssize(utf8), &code)));
  return static_cast<char32_t>(code);
}

void append_character(std::string& utf8, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  utf8.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<int32_t>(code), bytes.data()));
}

// Not utf8proc_map, which decomposes the text twice and allocates.
std::string normalized(std::string_view utf8, int options) {
  const auto all = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
  thread_local std::vector<utf8proc_int32_t> codes(256);
  const auto decompose = [&] {
    return utf8proc_decompose(raw(utf8), std::ssize(utf8), codes.data(), std::ssize(codes) - 1, all);
  };
  auto size = decompose();
  if (size >= std::ssize(codes)) {
    codes.resize(static_cast<size_t>(size) + 1);
    size = decompose();
  }
  if (size > 0) size = utf8proc_reencode(codes.data(), size, all);
  return size > 0 ? std::string(reinterpret_cast<char*>(codes.data()), static_cast<size_t>(size)) : "";
}

// Unicode encodes digits only in whole runs from 0 to 9.
std::optional<int> digit_value(char32_t code) {
  if (!is_digit(code)) return std::nullopt;
  int before = 0;
  while (is_digit(--code)) ++before;
  return before % 10;
}

bool is_printable_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

}  // namespace plenum
