// What the steps of a scale are worth, and the averages that follow.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kinds/poll/rules.h"

namespace plenum::poll {

class Scale {
 public:
  Scale(const Value& labels, Counting counting);

  // {"mean", "median"}, or nothing unless every step has a worth and there is a ballot.
  Value averages(std::span<const int64_t> counts) const;

 private:
  std::vector<int64_t> worths_;  // empty unless every step has one
  int64_t unit_ = 1;             // the worth that stands for 1
};

// A scale's averages by what its labels state, even if it was signed under the first rules. Nothing for another form.
Value stated_averages(const Value& poll, const Value& tally);

}  // namespace plenum::poll
