#include "gateway/limits/errands.h"

#include "common/clock.h"
#include "common/event_loop.h"

namespace plenum {

struct Errands::Errand final : Turns::Job {
  Errand(Errands& errands, const Payer& payer, std::function<void()> work, std::function<void()> then)
      : errands(errands), payer(payer), work(std::move(work)), then(std::move(then)) {}

  bool start() override {
    errands.background_.run(std::move(work),
                            [&all = errands, payer = payer, then = std::move(then), start_us = steady_us()] {
                              all.turns_.finish(payer, steady_us() - start_us);
                              all.turns_.pump(all.loop_.now_ms());
                              then();
                            });
    return true;
  }

  Errands& errands;
  Payer payer;
  std::function<void()> work;
  std::function<void()> then;
};

void Errands::run(const Payer& payer, std::function<void()> work, std::function<void()> then) {
  turns_.add(payer, std::make_shared<Errand>(*this, payer, std::move(work), std::move(then)), loop_.now_ms());
}

}  // namespace plenum
