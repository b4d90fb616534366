// A hash table for millions of keyed hashes, such as pseudonyms.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <utility>
#include <vector>

#include "common/prefetch.h"

namespace plenum {

// Once it is large it is many small tables, so that growing never stalls the process, and each one that doubles takes
// memory that others have freed.
template <typename Key, typename Mapped, typename Hash = typename Key::Hash>
class FlatMap {
 public:
  size_t size() const { return size_; }

  // Null if the key is not there. Valid until the next `add`.
  Mapped* find(const Key& key) {
    Shard& shard = shards_[shard_of(key)];
    const auto found = shard.find(key);
    return found == shard.end() ? nullptr : &found->second;
  }

  // The key must be new.
  void add(const Key& key, const Mapped& mapped) {
    if (++size_ == most_unsplit && shard_mask_ == 0) split();
    shards_[shard_of(key)].emplace(key, mapped);
  }

  void erase(const Key& key) { size_ -= shards_[shard_of(key)].erase(key); }

  void prefetch(const Key& key) const { prefetch_key(shards_[shard_of(key)], key); }

 private:
  using Shard = absl::flat_hash_map<Key, Mapped, Hash>;
  static constexpr size_t most_unsplit = 20'000;
  static constexpr size_t shard_count = 256;

  // A shard places its keys by the low bits.
  size_t shard_of(const Key& key) const { return Hash()(key) >> 56 & shard_mask_; }

  void split() {
    const auto whole = std::exchange(shards_, std::vector<Shard>(shard_count));
    shard_mask_ = shard_count - 1;
    for (const auto& entry : whole.front()) shards_[shard_of(entry.first)].insert(entry);
  }

  std::vector<Shard> shards_ = std::vector<Shard>(1);
  size_t shard_mask_ = 0;
  size_t size_ = 0;
};

}  // namespace plenum
