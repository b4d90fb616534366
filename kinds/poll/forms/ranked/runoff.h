// Instant runoff, kept up to date ballot by ballot.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/buffer.h"
#include "common/value.h"
#include "kinds/poll/forms/ranked/tie_search.h"

namespace plenum::poll {

// It assumes that options go out in the same order as last time, under which a ballot moves one count in each round.
// Where those counts contradict that order, it goes through the rankings again for the rounds that are affected.
class Runoff {
 public:
  explicit Runoff(size_t option_count);

  // `ranking` has a byte for each option, best first. A weight of -1 takes a ballot back.
  void add(std::string_view ranking, int64_t weight);
  // {"winner", "rounds", "eliminated", "ties"}
  Value result();
  // After `result`: every option that wins under some order of the list, as far as a bounded search finds them.
  std::vector<size_t> possible_winners() const;
  size_t bundle_count() const { return bundles_.size(); }

 private:
  struct Bundle {
    uint64_t offset : 56;  // of its ranking
    uint64_t size : 8;
    int64_t weight;
  };
  struct Loser {
    size_t option;
    Value tie;  // null if there was none
  };

  bool in_play(size_t option, size_t round) const { return last_round_[option] >= round; }
  Loser loser_of(size_t round) const;
  void settle_order();
  std::vector<int64_t> counts_among(const Standings& standings) const;
  // Returns the bundle's best option in that round, having added its weight there.
  char deal(const Bundle& bundle, size_t round);
  void store(std::string_view ranking, int64_t weight);
  std::string_view ranking_of(const Bundle& bundle) const {
    return {rankings_.view().data() + bundle.offset, bundle.size};
  }
  // Once their number has grown by this factor.
  void merge_equal_bundles(size_t growth);

  // Every ballot and every taking back is appended, so that a recount reads memory in order.
  std::vector<Bundle> bundles_;
  Buffer rankings_;
  size_t merged_size_ = 0;  // of bundles_, after equal ones were last merged
  int64_t ballots_ = 0;
  std::vector<size_t> last_round_;            // for each option
  std::vector<std::vector<int64_t>> rounds_;  // until one option is left
};

}  // namespace plenum::poll
