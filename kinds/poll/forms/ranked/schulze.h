// The Schulze method with winning votes, kept up to date ballot by ballot.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/value.h"

namespace plenum::poll {

class Schulze {
 public:
  explicit Schulze(size_t option_count);

  // `ranking` has a byte for each option, best first. A weight of -1 takes a ballot back.
  void add(std::string_view ranking, int64_t weight);
  // {"winner", "pairwise", "tied"}
  Value result() const;

 private:
  using Table = std::vector<std::vector<int64_t>>;

  // Whoever ranks i prefers it to every j that they did not rank above it, so a ballot touches only what it ranks.
  std::vector<int64_t> ranked_;
  Table ranked_below_;  // [i][j]: ballots that rank both, with i below j
  int64_t ballots_ = 0;
};

}  // namespace plenum::poll
