#include "storage/read_budget.h"

#include <algorithm>
#include <ctime>

#include "common/limits.h"

namespace plenum {
namespace {

constexpr int64_t most_us_a_sender = 50'000;
constexpr size_t most_bytes_a_sender = limits::output_bytes / 2;
constexpr int64_t most_us_in_all = 500'000;
// A round's answers to a gateway are one message on the bus.
constexpr size_t most_bytes_in_all = limits::bus_message_bytes / 4;

// Not the time of day, or a busy machine would refuse cheap reads.
int64_t processor_us() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

// A gateway's own reads count as one sender, and it repeats those that are still wanted. Derivers pace themselves, and
// the other reads without an origin belong to many HTTP connections, one each.
bool has_own_share(const bus::SignedHead& sender) {
  if (bus::deriver_with(sender.rights)) return false;
  return sender.origin != 0 || (sender.rights & bus::right::gateway) != 0;
}

}  // namespace

ReadBudget::ReadBudget() : charged_us_(processor_us()) {}

bool ReadBudget::allows(const bus::SignedHead& sender) const {
  if (!in_all_.is_within(most_us_in_all, most_bytes_in_all)) return false;
  const auto own = has_own_share(sender) ? by_sender_.find(sender.origin) : by_sender_.end();
  return own == by_sender_.end() || own->second.is_within(most_us_a_sender, most_bytes_a_sender);
}

void ReadBudget::charge(const bus::SignedHead& sender, size_t answer_bytes) {
  const int64_t cost_us = processor_us() - charged_us_;
  charged_us_ += cost_us;
  in_all_.add(cost_us, answer_bytes);
  if (has_own_share(sender)) by_sender_[sender.origin].add(cost_us, answer_bytes);
}

void ReadBudget::Spending::add(int64_t cost_us, size_t answer_bytes) {
  time_us += cost_us;
  dearest_us = std::max(dearest_us, cost_us);
  bytes += answer_bytes;
}

bool ReadBudget::Spending::is_within(int64_t most_us, size_t most_bytes) const {
  return time_us - dearest_us < most_us && bytes < most_bytes;
}

}  // namespace plenum
