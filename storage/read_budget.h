// What the reads of one round may cost. A short request can ask for much work, and writes wait while it is done.
#pragma once

#include <unordered_map>

#include "bus/batch.h"

namespace plenum {

class ReadBudget {
 public:
  ReadBudget();

  bool allows(const bus::SignedHead& sender) const;
  // Charges the processor time since the last call, too.
  void charge(const bus::SignedHead& sender, size_t answer_bytes);

 private:
  struct Spending {
    void add(int64_t cost_us, size_t answer_bytes);
    bool is_within(int64_t most_us, size_t most_bytes) const;

    int64_t time_us = 0;
    int64_t dearest_us = 0;  // one read is free, since it may be the one that loads an item's cache
    size_t bytes = 0;
  };

  int64_t charged_us_;
  Spending in_all_;
  std::unordered_map<bus::Origin, Spending> by_sender_;
};

}  // namespace plenum
