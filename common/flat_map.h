// A hash table for millions of keyed hashes, such as pseudonyms.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace plenum {

// Asks for huge pages: in a large table, nearly every lookup would otherwise miss the TLB.
template <typename T>
struct LargeAllocator {
  using value_type = T;
  static constexpr size_t huge_page_bytes = size_t{2} * 1024 * 1024;

  LargeAllocator() = default;
  template <typename Other>
  LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  T* allocate(size_t count) {
    const size_t bytes = count * sizeof(T);
    if (bytes < huge_page_bytes) return std::allocator<T>().allocate(count);
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, size_t count) {
    if (count * sizeof(T) < huge_page_bytes) return std::allocator<T>().deallocate(memory, count);
    munmap(memory, count * sizeof(T));
  }
  bool operator==(const LargeAllocator& /*other*/) const { return true; }
};

template <typename Key, typename Mapped>
using FlatMap =
    absl::flat_hash_map<Key, Mapped, typename Key::Hash, std::equal_to<>, LargeAllocator<std::pair<const Key, Mapped>>>;

}  // namespace plenum
