// The stated limits of the settings that every item has.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plenum {

constexpr size_t title_characters = 300;
constexpr int64_t most_voters_per_address = 1'000'000;

}  // namespace plenum
