#include "common/encoding.h"

#include <absl/strings/escaping.h>
#include <endian.h>
#include <sodium.h>

#include <charconv>

#include "common/error.h"

namespace plenum {
namespace {

const unsigned char* raw(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* raw(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

// Abseil 20220623 has a string_view of its own.
absl::string_view to_absl(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

void write_base64url(Buffer& out, std::string_view bytes) {
  thread_local std::string text;  // kept, so that a receipt's pseudonym allocates nothing
  absl::WebSafeBase64Escape(to_absl(bytes), &text);
  out.append(text);
}

std::string to_base64url(std::string_view bytes) { return absl::WebSafeBase64Escape(to_absl(bytes)); }

// Abseil also takes spaces, padding and stray low bits.
std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes;
  if (!absl::WebSafeBase64Unescape(to_absl(text), &bytes) || to_base64url(bytes) != text) return std::nullopt;
  return bytes;
}

std::string to_base64(std::string_view bytes) { return absl::Base64Escape(to_absl(bytes)); }

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  if (!absl::Base64Unescape(to_absl(text), &bytes)) return std::nullopt;
  return bytes;
}

std::string to_hex(std::string_view bytes) {
  std::string text(bytes.size() * 2, '\0');
  sodium_bin2hex(text.data(), text.size() + 1, raw(bytes), bytes.size());
  return text;
}

std::optional<std::string> from_hex(std::string_view text) {
  std::string bytes(text.size() / 2, '\0');
  if (text.empty()) return bytes;
  if (sodium_hex2bin(raw(bytes), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  return bytes;
}

std::optional<int64_t> from_decimal(std::string_view text) {
  int64_t number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return number;
}

std::string to_key(uint64_t number) {
  const uint64_t big_endian = htobe64(number);
  return {reinterpret_cast<const char*>(&big_endian), sizeof big_endian};
}

uint64_t from_key(std::string_view key) {
  uint64_t big_endian = 0;
  ensure(key.size() >= sizeof big_endian, "a numbered key is too short");
  std::memcpy(&big_endian, key.data() + key.size() - sizeof big_endian, sizeof big_endian);
  return be64toh(big_endian);
}

}  // namespace plenum
