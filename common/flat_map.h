// A hash table for millions of keyed hashes, such as pseudonyms.
#pragma once

#include <absl/container/flat_hash_map.h>

namespace plenum {

template <typename Key, typename Mapped>
using FlatMap = absl::flat_hash_map<Key, Mapped, typename Key::Hash>;

// g++ 12 takes a function that only prefetches for one with no effect, and drops the call. So the table's own is
// inlined here, beside a statement that counts as an effect.
template <typename Key, typename Mapped>
[[gnu::flatten]] void prefetch(const FlatMap<Key, Mapped>& map, const Key& key) {
  map.prefetch(key);
  asm volatile("");
}

}  // namespace plenum
