#include "kinds/poll/merkle.h"

// OpenSSL 3's other ways to SHA-256 look the algorithm up or allocate on each call, which costs more than a leaf's
// hash.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace plenum::poll {
namespace {

constexpr char leaf_prefix = 0;
constexpr char children_prefix = 1;

Digest sha256(std::string_view first, std::string_view second = {}) {
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, first.data(), first.size());
  SHA256_Update(&context, second.data(), second.size());
  Digest digest;
  SHA256_Final(reinterpret_cast<unsigned char*>(digest.bytes.data()), &context);
  return digest;
}

// Narrows `span` to the child that holds `leaf`, and returns the other child.
Span descend(Span& span, uint64_t leaf) {
  const uint64_t middle = span.from + std::bit_floor(span.size() - 1);
  if (leaf < middle) return {middle, std::exchange(span.until, middle)};
  return {std::exchange(span.from, middle), middle};
}

}  // namespace

Digest hash_leaf(std::string_view leaf) { return sha256({&leaf_prefix, 1}, leaf); }

Digest hash_children(const Digest& left, const Digest& right) {
  std::array<char, 1 + 2 * sizeof(Digest)> input{children_prefix};
  std::memcpy(&input[1], &left, sizeof left);
  std::memcpy(&input[1 + sizeof left], &right, sizeof right);
  return sha256({input.data(), input.size()});
}

std::vector<Span> inclusion_path(uint64_t index, uint64_t size) {
  std::vector<Span> path;
  for (Span span{0, size}; span.size() > 1;) path.push_back(descend(span, index));
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<Span> consistency_path(uint64_t old_size, uint64_t size) {
  std::vector<Span> path;
  if (old_size == 0) return path;
  Span span{0, size};
  while (span.until != old_size) path.push_back(descend(span, old_size - 1));
  if (span.from > 0) path.push_back(span);
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<Span> whole_subtrees(Span span) {
  std::vector<Span> subtrees;
  while (span.size() > 0) {
    subtrees.push_back({span.from, span.from + std::bit_floor(span.size())});
    span.from = subtrees.back().until;
  }
  return subtrees;
}

Digest join_subtrees(const std::vector<Digest>& hashes) {
  if (hashes.empty()) return sha256({});
  Digest joined = hashes.back();
  for (size_t place = hashes.size() - 1; place > 0; --place) joined = hash_children(hashes[place - 1], joined);
  return joined;
}

void MerkleTree::add(std::string_view leaf) {
  Digest hash = hash_leaf(leaf);
  for (unsigned height = 0;; ++height) {
    if (height >= kept_height_) {
      if (levels_.size() == height - kept_height_) levels_.emplace_back();
      levels_[height - kept_height_].push_back(hash);
    }
    if ((size_ >> height & 1) == 0) break;
    hash = hash_children(edge_.back(), hash);
    edge_.pop_back();
  }
  edge_.push_back(hash);
  ++size_;
}

const Digest* MerkleTree::subtree(Span span) const {
  if (span.from >= span.until || span.until > size_) return nullptr;
  const auto height = static_cast<unsigned>(std::countr_zero(span.size()));
  if (!std::has_single_bit(span.size()) || span.from % span.size() != 0 || height < kept_height_) return nullptr;
  return &levels_[height - kept_height_][span.from >> height];
}

}  // namespace plenum::poll
