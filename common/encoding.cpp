#include "common/encoding.h"

#include <endian.h>
#include <sodium.h>

#include <charconv>

#include "common/error.h"

namespace plenum {
namespace {

const unsigned char* raw(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* raw(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

}  // namespace

// A table, because every receipt and every leaf holds a pseudonym and libsodium's constant-time encoder is slow.
void write_base64url(Buffer& out, std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  char* next = out.extend((bytes.size() * 4 + 2) / 3);
  const unsigned char* at = raw(bytes);
  size_t left = bytes.size();
  const auto put = [&](uint32_t group, size_t count) {
    for (size_t digit = 0; digit < count; ++digit) *next++ = digits[group >> (18 - 6 * digit) & 63];
  };
  for (; left >= 3; left -= 3, at += 3) put(at[0] << 16 | at[1] << 8 | at[2], 4);
  if (left > 0) put(at[0] << 16 | (left > 1 ? at[1] << 8 : 0), left + 1);
}

std::string to_base64url(std::string_view bytes) {
  Buffer out;
  write_base64url(out, bytes);
  return std::string(out.view());
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes(text.size(), '\0');
  size_t size = 0;
  if (text.empty()) return bytes;
  if (sodium_base642bin(raw(bytes), bytes.size(), text.data(), text.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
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
