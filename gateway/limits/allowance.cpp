#include "gateway/limits/allowance.h"

#include "common/refusal.h"

#include <algorithm>

namespace plenum {
namespace {

constexpr int64_t reserve_divisor = 4;
constexpr int64_t least_rate_with_reserve = 100;
constexpr int64_t most_draws = 10;

}  // namespace

Refusal too_many(std::string_view what, const Rate& rate, int64_t wait_ms) {
  if (wait_ms == 0) return {};
  return refused<Code::rate_limited, "tooFast",
                 "Too many {what}: at most {most} in {seconds} seconds. Try again shortly.">(what, rate.count,
                                                                                             rate.period_seconds)
      .retry_after(wait_ms);
}

Allowance::Allowance(Rate rate, std::string_view what)
    : what_(what),
      shared_(rate),
      reserve_({rate.count < least_rate_with_reserve ? 0 : rate.count / reserve_divisor, rate.period_seconds}),
      draws_({std::clamp<int64_t>(rate.count / least_rate_with_reserve, 1, most_draws), rate.period_seconds}) {}

Refusal Allowance::check(const Payer& payer, int64_t now_ms) const {
  const int64_t wait_ms = shared_.wait_ms(payer.address.view(), now_ms);
  const bool may_draw = wait_ms > 0 && reserve_.rate().count > 0 && draws_.wait_ms(payer.sender.view(), now_ms) == 0 &&
                        reserve_.wait_ms(payer.address.view(), now_ms) == 0;
  return may_draw ? Refusal() : too_many(what_, shared_.rate(), wait_ms);
}

void Allowance::spend(const Payer& payer, int64_t now_ms, int64_t count) {
  if (shared_.wait_ms(payer.address.view(), now_ms) == 0) return shared_.spend(payer.address.view(), now_ms, count);
  reserve_.spend(payer.address.view(), now_ms, count);
  draws_.spend(payer.sender.view(), now_ms, std::min(count, most_draws));
}

Refusal Allowance::take(const Payer& payer, int64_t now_ms) {
  Refusal refusal = check(payer, now_ms);
  if (!refusal) spend(payer, now_ms);
  return refusal;
}

void Allowance::sweep(int64_t now_ms) {
  for (Buckets* buckets : {&shared_, &reserve_, &draws_}) buckets->sweep(now_ms);
}

}  // namespace plenum
