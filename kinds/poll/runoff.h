// Instant runoff, kept up to date ballot by ballot.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/value.h"

namespace plenum::poll {

// It assumes that options go out in the same order as last time, under which a ballot moves one count in each round.
// Only when those counts contradict that order does it go through the rankings again.
class Runoff {
 public:
  explicit Runoff(size_t option_count);

  // `ranking` has a byte for each option, best first. A weight of -1 takes a ballot back.
  void add(std::string_view ranking, int64_t weight);
  // {"winner", "rounds", "eliminated", "ties"}
  Value result();

 private:
  struct Loser {
    size_t option;
    Value tie;  // null if there was none
  };

  bool in_play(size_t option, size_t round) const { return last_round_[option] >= round; }
  // Null if the counts contradict the assumed order.
  Value follow_rounds() const;
  Loser loser_of(size_t round) const;
  void recount();

  absl::flat_hash_map<std::string, int64_t> rankings_;
  std::vector<size_t> last_round_;            // for each option
  std::vector<std::vector<int64_t>> rounds_;  // until one option is left
};

}  // namespace plenum::poll
