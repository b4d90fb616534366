// Work for the gateway's one other thread, such as encoding an image, taken by turns.
#pragma once

#include "common/background.h"
#include "gateway/limits/turns.h"

namespace plenum {

class Errands {
 public:
  explicit Errands(EventLoop& loop) : loop_(loop), background_(loop, 1) {}

  // Runs `work` on that thread, and then `then` on this one.
  void run(const Payer& payer, std::function<void()> work, std::function<void()> then);

 private:
  struct Errand;

  EventLoop& loop_;
  Turns turns_{1, 1};
  Background background_;
};

}  // namespace plenum
