#include "kinds/poll/sha256.h"

// OpenSSL 3's other ways to SHA-256 look the algorithm up or allocate on each call, which costs more than a leaf's
// hash, and SHA256_Final keeps hashes from overlapping.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <endian.h>
#include <openssl/sha.h>

namespace plenum::poll {

// The padding is that of FIPS 180-4, section 5.1.1.
void Sha256Queue::add(std::string_view first, std::string_view second) {
  const size_t size = first.size() + second.size();
  const uint64_t bits = htobe64(8 * size);
  const size_t padded_size = ((size + sizeof bits) / SHA256_CBLOCK + 1) * SHA256_CBLOCK;
  char* const message = padded_.extend(padded_size);
  std::memset(message + padded_size - SHA256_CBLOCK, 0, SHA256_CBLOCK);
  std::memset(message + size, 0, sizeof bits);
  second.copy(message + first.copy(message, first.size()), second.size());
  message[size] = '\x80';
  std::memcpy(message + padded_size - sizeof bits, &bits, sizeof bits);
  ends_.push_back(padded_.size());
}

std::vector<Digest> Sha256Queue::take_hashes() {
  std::vector<Digest> hashes(ends_.size());
  SHA256_CTX start;
  SHA256_Init(&start);
  size_t at = 0;
  for (size_t index = 0; index < hashes.size(); ++index) {
    SHA256_CTX context = start;
    for (; at < ends_[index]; at += SHA256_CBLOCK) {
      SHA256_Transform(&context, reinterpret_cast<const unsigned char*>(padded_.data() + at));
    }
    for (SHA_LONG& word : context.h) word = htobe32(word);
    std::memcpy(hashes[index].bytes.data(), context.h, sizeof(Digest));
  }
  padded_.clear();
  ends_.clear();
  return hashes;
}

}  // namespace plenum::poll
