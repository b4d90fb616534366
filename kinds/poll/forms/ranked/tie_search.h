// Whether the order of a list decided a runoff: follows every other way in which its ties could have been broken.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace plenum::poll {

// For each option, how many others have done worse so far: by the latest round, and among equals by the one before.
// That is all of a count's past that its future depends on.
using Standings = std::string;
constexpr char eliminated_standing = INT8_MAX;

// In rising order. `count` gives each option's votes among those still in, and is called at most `most_rounds` times:
// first for the count as listed, then for those that differ from it in one tie, latest first, and so on.
std::vector<size_t> winners_under_any_order(size_t option_count, size_t most_rounds,
                                            const std::function<std::vector<int64_t>(const Standings&)>& count);

}  // namespace plenum::poll
