#include "gateway/net/intake.h"

#include "common/clock.h"

namespace plenum {

struct Intake::Reading final : Turns::Job {
  Reading(Intake& intake, size_t slot, const Payer& payer) : intake(intake), slot(slot), payer(payer) {}

  bool start() override {
    const int64_t start_us = processor_us();
    if (!intake.read_(slot)) return false;
    const int64_t end_us = processor_us();
    intake.turns_.finish(payer, end_us - start_us);
    if (end_us > intake.until_us_ || !intake.may_go_on_()) intake.turns_.set_window(0);
    return true;
  }

  Intake& intake;
  size_t slot;
  Payer payer;
};

void Intake::add(size_t slot, const Payer& payer, int64_t now_ms) {
  turns_.add(payer, std::make_shared<Reading>(*this, slot, payer), now_ms);
}

void Intake::take_turns(int64_t now_ms) {
  if (!has_work()) return;
  until_us_ = processor_us() + longest_us_;
  turns_.set_window(1);
  turns_.pump(now_ms);
  turns_.set_window(0);
}

}  // namespace plenum
