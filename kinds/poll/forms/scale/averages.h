// What the steps of a scale are worth, and the averages that follow.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kinds/poll/forms/form.h"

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

}  // namespace plenum::poll
