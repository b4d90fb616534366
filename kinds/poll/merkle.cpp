#include "kinds/poll/merkle.h"

#include <nettle/sha2.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace plenum::poll {
namespace {

constexpr std::string_view leaf_prefix("\0", 1);
constexpr std::string_view children_prefix = "\1";

// Nettle's, which uses the processor's SHA instructions and allocates nothing.
Digest sha256(std::initializer_list<std::string_view> parts) {
  sha256_ctx context;
  sha256_init(&context);
  for (const std::string_view part : parts) {
    sha256_update(&context, part.size(), reinterpret_cast<const uint8_t*>(part.data()));
  }
  Digest hash;
  sha256_digest(&context, sizeof hash, reinterpret_cast<uint8_t*>(hash.bytes.data()));
  return hash;
}

Digest join(const Digest& left, const Digest& right) { return sha256({children_prefix, left.view(), right.view()}); }

// Narrows `span` to the child that holds `leaf`, and returns the other child.
Span descend(Span& span, uint64_t leaf) {
  const uint64_t middle = span.from + std::bit_floor(span.size() - 1);
  if (leaf < middle) return {middle, std::exchange(span.until, middle)};
  return {std::exchange(span.from, middle), middle};
}

}  // namespace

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
  Digest hash = hashes.back();
  for (size_t left = hashes.size() - 1; left-- > 0;) hash = join(hashes[left], hash);
  return hash;
}

// A leaf completes one subtree for each zero at the end of the new size.
void MerkleTree::add(std::string_view leaf) {
  Digest hash = sha256({leaf_prefix, leaf});
  const auto top = static_cast<unsigned>(std::countr_zero(++size_));
  for (unsigned height = 0; height <= top; ++height) {
    if (height > 0) {
      hash = join(edge_.back(), hash);
      edge_.pop_back();
    }
    if (height < kept_height_) continue;
    if (levels_.size() == height - kept_height_) levels_.emplace_back();
    levels_[height - kept_height_].push_back(hash);
  }
  edge_.push_back(hash);
}

const Digest* MerkleTree::subtree(Span span) const {
  if (span.from >= span.until || span.until > size_) return nullptr;
  const auto height = static_cast<unsigned>(std::countr_zero(span.size()));
  if (!std::has_single_bit(span.size()) || span.from % span.size() != 0 || height < kept_height_) return nullptr;
  return &levels_[height - kept_height_][span.from >> height];
}

}  // namespace plenum::poll
