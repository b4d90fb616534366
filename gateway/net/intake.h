// The connections whose input waits for its turn to be read.
#pragma once

#include <functional>

#include "gateway/limits/turns.h"

namespace plenum {

class Intake {
 public:
  // `read` gets a connection's slot, and returns false if there is nothing to do there any more.
  Intake(std::function<bool(size_t slot)> read, std::function<bool()> may_go_on, int64_t longest_us = 5000)
      : read_(std::move(read)), may_go_on_(std::move(may_go_on)), longest_us_(longest_us) {}

  void add(size_t slot, const Payer& payer, int64_t now_ms);
  // Reads for `longest_us`.
  void take_turns(int64_t now_ms);
  bool has_work() const { return turns_.waiting() > 0 && may_go_on_(); }

 private:
  struct Reading;

  std::function<bool(size_t)> read_;
  std::function<bool()> may_go_on_;
  int64_t longest_us_;
  Turns turns_{0, 1};
  int64_t until_us_ = 0;
};

}  // namespace plenum
