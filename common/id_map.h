// An unordered table whose keys are ids, which a view can look up.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>

namespace plenum {

// Debian's Abseil has a string_view of its own, and its default hash takes no other.
struct IdHash : std::hash<std::string_view> {
  using is_transparent = void;
};

template <typename Mapped, typename Key = std::string>
using IdMap = absl::flat_hash_map<Key, Mapped, IdHash, std::equal_to<>>;

}  // namespace plenum
