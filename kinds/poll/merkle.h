// RFC 9162 Merkle trees over SHA-256.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/crypto.h"

namespace plenum::poll {

// The leaves from `from` up to `until`.
struct Span {
  uint64_t from = 0;
  uint64_t until = 0;
  uint64_t size() const { return until - from; }
};

// The spans whose hashes make up each proof, in the RFC's order.
std::vector<Span> inclusion_path(uint64_t index, uint64_t size);
std::vector<Span> consistency_path(uint64_t old_size, uint64_t size);
// The whole subtrees that a span of a path, or one that starts at 0, consists of. Largest first.
std::vector<Span> whole_subtrees(Span span);
// The hash of a span, from those of its whole subtrees.
Digest join_subtrees(const std::vector<Digest>& hashes);

// Keeps the hash of every whole subtree of at least 2^kept_height leaves, and of the smaller ones only the right edge.
class MerkleTree {
 public:
  explicit MerkleTree(unsigned kept_height) : kept_height_(kept_height) {}

  void add(std::string_view leaf);
  uint64_t size() const { return size_; }
  Digest root() const { return join_subtrees(edge_); }
  // Null unless `span` is a whole subtree that is kept.
  const Digest* subtree(Span span) const;

 private:
  unsigned kept_height_;
  uint64_t size_ = 0;
  std::vector<Digest> edge_;                 // the whole subtrees of all the leaves, largest first
  std::vector<std::vector<Digest>> levels_;  // from kept_height_ up
};

// The tabulator keeps subtrees of 256 leaves and more, which is a quarter of a byte for each ballot. A proof gets the
// rest by hashing one or two such blocks again.
constexpr unsigned block_height = 8;
constexpr uint64_t block_leaves = 1U << block_height;

}  // namespace plenum::poll
