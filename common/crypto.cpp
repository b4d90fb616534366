#include "common/crypto.h"

#include <sodium.h>

#include "common/encoding.h"
#include "common/error.h"

namespace plenum {
namespace {

const unsigned char* in(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

template <typename Bytes>
unsigned char* out(Bytes& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

}  // namespace

void init_crypto() { ensure(sodium_init() >= 0, "libsodium did not start"); }

std::string random_bytes(size_t size) {
  std::string bytes(size, '\0');
  randombytes_buf(bytes.data(), size);
  return bytes;
}

uint64_t random_number() { return from_key(random_bytes(sizeof(uint64_t))) >> 12; }

bool equal_in_constant_time(std::string_view left, std::string_view right) {
  return left.size() == right.size() && sodium_memcmp(left.data(), right.data(), left.size()) == 0;
}

Digest digest_of(std::string_view bytes) {
  Digest digest;
  crypto_generichash(out(digest.bytes), digest.bytes.size(), in(bytes), bytes.size(), nullptr, 0);
  return digest;
}

ShortDigest short_hash(const ShortDigest& key, std::string_view bytes) {
  ShortDigest digest;
  crypto_shorthash_siphashx24(out(digest.bytes), in(bytes), bytes.size(), in(key.view()));
  return digest;
}

std::string hmac_sha256(const Digest& key, std::string_view bytes) {
  std::string mac(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256(out(mac), in(bytes), bytes.size(), in(key.view()));
  return mac;
}

// BLAKE2b has no length extension, so a key may simply lead the input, which saves the block that keyed mode costs.
Digest Secret::derive(std::string_view purpose, std::initializer_list<std::string_view> parts) const {
  thread_local std::string input;
  input.assign(key_.view()).append(purpose).push_back('\0');
  for (const std::string_view part : parts) input.append(std::to_string(part.size())).append(1, ':').append(part);
  return digest_of(input);
}

ShortDigest Secret::derive_short(std::string_view purpose, std::initializer_list<std::string_view> parts) const {
  return ShortDigest::from(derive(purpose, parts).view().substr(0, sizeof(ShortDigest)));
}

Signer::Signer(const Digest& seed) {
  std::array<char, crypto_sign_PUBLICKEYBYTES> public_key{};
  crypto_sign_seed_keypair(out(public_key), out(secret_key_), in(seed.view()));
}

std::string Signer::sign(std::string_view message) const {
  std::string signature(crypto_sign_BYTES, '\0');
  crypto_sign_detached(out(signature), nullptr, in(message), message.size(), in({secret_key_.data(), 64}));
  return signature;
}

std::string Signer::curve_secret_key() const {
  std::string key(crypto_scalarmult_curve25519_BYTES, '\0');
  crypto_sign_ed25519_sk_to_curve25519(out(key), in({secret_key_.data(), 64}));
  return key;
}

bool verify_signature(std::string_view public_key, std::string_view message, std::string_view signature) {
  return public_key.size() == crypto_sign_PUBLICKEYBYTES && signature.size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(in(signature), in(message), message.size(), in(public_key)) == 0;
}

std::string curve_public_key(std::string_view public_key) {
  std::string key(crypto_scalarmult_curve25519_BYTES, '\0');
  const bool converted = public_key.size() == crypto_sign_PUBLICKEYBYTES &&
                         crypto_sign_ed25519_pk_to_curve25519(out(key), in(public_key)) == 0;
  return converted ? key : std::string();
}

}  // namespace plenum
