#include "kinds/poll/merkle.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace plenum::poll {
namespace {

constexpr std::string_view leaf_prefix("\0", 1);
constexpr std::string_view children_prefix = "\1";

// The left child, which the right one follows in memory.
void add_children(Sha256Queue& queue, const Digest* left) {
  queue.add(children_prefix, {reinterpret_cast<const char*>(left), 2 * sizeof(Digest)});
}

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

Digest join_subtrees(std::vector<Digest> hashes) {
  Sha256Queue queue;
  if (hashes.empty()) {
    queue.add("");
    return queue.take_hashes().front();
  }
  for (size_t left = hashes.size() - 1; left-- > 0;) {
    add_children(queue, &hashes[left]);
    hashes[left] = queue.take_hashes().front();
  }
  return hashes.front();
}

void MerkleTree::add(std::string_view leaf) {
  waiting_.add(leaf_prefix, leaf);
  if (++size_ % (1U << std::min(kept_height_, block_height)) == 0) hash_waiting_leaves();
}

Digest MerkleTree::root() {
  hash_waiting_leaves();
  waiting_ = {};  // most trees are idle, and should hold no buffers
  return join_subtrees(edge_);
}

// A row at a time, from the leaves up. `first` is the place of the row's first new hash in the tree's whole row.
void MerkleTree::hash_waiting_leaves() {
  std::vector<Digest> row = waiting_.take_hashes();
  std::vector<Digest> unpaired;
  uint64_t first = size_ - row.size();
  for (unsigned height = 0; !row.empty(); ++height, first /= 2) {
    if (height >= kept_height_) {
      if (levels_.size() == height - kept_height_) levels_.emplace_back();
      std::ranges::copy(row, std::back_inserter(levels_[height - kept_height_]));
    }
    if (first % 2 == 1) {
      row.insert(row.begin(), edge_.back());
      edge_.pop_back();
    }
    if (row.size() % 2 == 1) unpaired.push_back(row.back());
    for (size_t left = 0; left + 1 < row.size(); left += 2) add_children(waiting_, &row[left]);
    row = waiting_.take_hashes();
  }
  edge_.insert(edge_.end(), unpaired.rbegin(), unpaired.rend());
}

const Digest* MerkleTree::subtree(Span span) const {
  if (span.from >= span.until || span.until > size_) return nullptr;
  const auto height = static_cast<unsigned>(std::countr_zero(span.size()));
  if (!std::has_single_bit(span.size()) || span.from % span.size() != 0 || height < kept_height_) return nullptr;
  return &levels_[height - kept_height_][span.from >> height];
}

}  // namespace plenum::poll
