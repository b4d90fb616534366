// Keyed hashes and signatures. Keys, hashes and signatures are raw bytes.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

namespace plenum {

// A fixed number of bytes. `Tag` keeps different uses of one length apart.
template <size_t Size, typename Tag>
struct Fixed {
  std::array<char, Size> bytes{};

  // All zero, which means "none", unless `content` has the right length.
  static Fixed from(std::string_view content) {
    Fixed result;
    if (content.size() == Size) std::memcpy(result.bytes.data(), content.data(), Size);
    return result;
  }
  std::string_view view() const { return {bytes.data(), Size}; }
  explicit operator bool() const { return *this != Fixed(); }
  bool operator==(const Fixed& other) const { return std::memcmp(bytes.data(), other.bytes.data(), Size) == 0; }

  // For contents that are keyed hashes or random already.
  struct Hash {
    size_t operator()(const Fixed& fixed) const noexcept {
      size_t hash = 0;
      std::memcpy(&hash, fixed.bytes.data(), sizeof hash);
      return hash;
    }
  };
};

using Digest = Fixed<32, struct DigestTag>;
using ShortDigest = Fixed<16, struct ShortDigestTag>;

// Call once, before anything else here.
void init_crypto();
std::string random_bytes(size_t size);
// 52 random bits, so that numbers counted up from it differ between processes and fit a JavaScript number.
uint64_t random_number();
bool equal_in_constant_time(std::string_view left, std::string_view right);
// BLAKE2b-256.
Digest digest_of(std::string_view bytes);
// 128-bit SipHash: a keyed hash for short inputs on hot paths. `key` must be secret.
ShortDigest short_hash(const ShortDigest& key, std::string_view bytes);
std::string hmac_sha256(const Digest& key, std::string_view bytes);

// The instance's secret, from which host keys, invites, pseudonyms and token keys are derived.
class Secret {
 public:
  explicit Secret(const Digest& key) : key_(key) {}
  // A different value for each purpose and list of parts.
  Digest derive(std::string_view purpose, std::initializer_list<std::string_view> parts = {}) const;
  // A key for `short_hash`.
  ShortDigest derive_short(std::string_view purpose, std::initializer_list<std::string_view> parts = {}) const;

 private:
  Digest key_;
};

// An Ed25519 key pair.
class Signer {
 public:
  explicit Signer(const Digest& seed);
  std::string sign(std::string_view message) const;
  std::string_view public_key() const { return {secret_key_.data() + 32, 32}; }
  // The same identity on Curve25519, for ZeroMQ's CURVE.
  std::string curve_secret_key() const;

 private:
  std::array<char, 64> secret_key_{};
};

bool verify_signature(std::string_view public_key, std::string_view message, std::string_view signature);
// Empty if `public_key` is no Ed25519 key.
std::string curve_public_key(std::string_view public_key);

}  // namespace plenum
