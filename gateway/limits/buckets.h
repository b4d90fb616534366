// One rate, kept for each of many senders. Time is an input.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "common/settings.h"

namespace plenum {

class Buckets {
 public:
  explicit Buckets(Rate rate);
  ~Buckets();

  const Rate& rate() const { return rate_; }
  // How long until this sender may go again: 0 if at once. A sender is 16 bytes.
  int64_t wait_ms(std::string_view sender, int64_t now_ms) const;
  // Counts uses, even past the limit, which then lengthens the wait.
  void spend(std::string_view sender, int64_t now_ms, int64_t count = 1);
  // Forgets the senders who have their whole allowance back. So memory follows recent traffic, not history.
  void sweep(int64_t now_ms);
  size_t size() const;

 private:
  struct Table;

  Rate rate_;
  int64_t cost_ns_;
  std::unique_ptr<Table> full_at_ns_;  // when each sender's allowance is whole again
};

}  // namespace plenum
