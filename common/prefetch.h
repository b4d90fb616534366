#pragma once

namespace plenum {

// Asks for the cache line of a key's place in one of Abseil's tables. g++ 12 drops a call that only prefetches, so the
// table's own function is inlined here, beside a statement that counts as an effect.
template <typename Table>
[[gnu::flatten]] void prefetch_key(const Table& table, const typename Table::key_type& key) {
  table.prefetch(key);
  asm volatile("");
}

}  // namespace plenum
