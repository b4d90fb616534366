// A rate that the senders at one address share. Once they have used it, a further quarter is kept for those of them who
// ask for little, so that one phone's junk does not shut out its neighbours. Time is an input.
#pragma once

#include <string>

#include "common/error.h"
#include "gateway/caller.h"
#include "gateway/limits/buckets.h"

namespace plenum {

// RateLimited, unless `wait_ms` is 0.
Refusal too_many(std::string_view what, const Rate& rate, int64_t wait_ms);

class Allowance {
 public:
  Allowance(Rate rate, std::string_view what);

  Refusal check(const Payer& payer, int64_t now_ms) const;
  // Counts even past the limit, which then lengthens the wait.
  void spend(const Payer& payer, int64_t now_ms, int64_t count = 1);
  Refusal take(const Payer& payer, int64_t now_ms);
  void sweep(int64_t now_ms);

 private:
  std::string_view what_;
  Buckets shared_;
  Buckets reserve_;
  Buckets draws_;  // on the reserve, by sender
};

}  // namespace plenum
