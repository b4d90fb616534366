#pragma once

#include <cstddef>

namespace plenum {

// Asks for an object's cache lines. It is inlined, because g++ 12 drops a call that only prefetches.
template <typename T>
[[gnu::always_inline]] inline void prefetch(const T* object, size_t bytes = sizeof(T)) {
  constexpr size_t line_bytes = 64;
  if (object == nullptr) return;
  for (size_t at = 0; at < bytes + line_bytes - 1; at += line_bytes) {
    __builtin_prefetch(reinterpret_cast<const char*>(object) + at);
  }
}

// The same for a key's place in one of Abseil's tables. The table's own function is inlined here, beside a statement
// that counts as an effect.
template <typename Table>
[[gnu::flatten]] void prefetch_key(const Table& table, const typename Table::key_type& key) {
  table.prefetch(key);
  asm volatile("");
}

}  // namespace plenum
