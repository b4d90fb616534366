// Fair queueing, on two levels. Each party has a clock that runs by what it is charged, and the lowest goes next. One
// that has been idle is set forward to the line's clock, so nobody saves up. That stays a little behind those of the
// busy, so a small request goes before them all.
#include "gateway/limits/turns.h"

#include <absl/container/btree_map.h>
#include <absl/container/node_hash_map.h>

#include <list>
#include <map>
#include <vector>

#include "common/event_loop.h"

namespace plenum {
namespace {

// Charged on adding a job and on starting it, so that many jobs count against a sender before any cost is known.
constexpr int64_t deposit_us = 100;
constexpr int64_t newcomers_lead_us = 250'000;
constexpr int64_t tidy_interval_ms = 250;
constexpr int64_t remembered_ms = 2000;

struct Party {
  int64_t clock_us = 0;
  std::pair<int64_t, uint64_t> place;  // where its clock is expected to stand after its next job, and when it came
  bool is_in_line = false;
  bool is_busy = false;  // in line, or with a job under way
  size_t under_way = 0;
  int64_t used_ms = 0;
};

template <typename Member>
class Line {
 public:
  bool empty() const { return order_.empty(); }

  Member& next() const { return *order_.begin()->second; }

  void update(Member& member, bool waits, int64_t cost_us, int64_t expected_us = 0) {
    if (member.is_in_line) order_.erase(member.place);
    const int64_t from_us = member.is_busy ? member.clock_us : std::max(member.clock_us, clock_us_);
    member.clock_us = from_us + cost_us;
    member.place = {member.clock_us + expected_us,
                    member.is_in_line && cost_us == 0 ? member.place.second : ++arrivals_};
    member.is_in_line = waits;
    if (waits) order_.emplace(member.place, &member);
    const bool is_busy = waits || member.under_way > 0;
    busy_ += (is_busy ? 1 : 0) - (std::exchange(member.is_busy, is_busy) ? 1 : 0);
    if (cost_us > deposit_us) clock_us_ = std::max(clock_us_ + cost_us / (2 * busy_ + 1), from_us - newcomers_lead_us);
  }

 private:
  absl::btree_map<std::pair<int64_t, uint64_t>, Member*> order_;
  int64_t clock_us_ = 0;
  int64_t busy_ = 0;
  uint64_t arrivals_ = 0;
};

struct Sender : Party {
  std::list<std::shared_ptr<Turns::Job>> jobs;
};

struct Address : Party {
  absl::node_hash_map<decltype(VoterId::bytes), Sender> senders;
  Line<Sender> line;
};

}  // namespace

struct Turns::State {
  struct Parties {
    Address& address;
    Sender& sender;
  };

  Parties parties_of(const Payer& payer) {
    Address& address = addresses[payer.address.bytes];
    return {address, address.senders[payer.sender.bytes]};
  }

  void update(Parties parties, int64_t cost_us = 0) {
    auto [address, sender] = parties;
    address.line.update(sender, !sender.jobs.empty(), cost_us,
                        sender.jobs.empty() ? 0 : sender.jobs.front()->expected_us());
    line.update(address, !address.line.empty() && address.under_way < window_for_an_address, cost_us);
  }

  size_t window_for_an_address;
  absl::node_hash_map<decltype(IpAddress::bytes), Address> addresses;
  Line<Address> line;
  std::multimap<int64_t, Payer> resting;
};

Turns::Turns(size_t window, size_t window_for_an_address)
    : state_(std::make_unique<State>(State{window_for_an_address})), window_(window) {}

Turns::~Turns() = default;

void Turns::add(const Payer& payer, std::shared_ptr<Job> job, int64_t now_ms) {
  const auto parties = state_->parties_of(payer);
  parties.sender.jobs.push_back(std::move(job));
  ++waiting_;
  state_->update(parties, deposit_us);
  pump(now_ms);
}

void Turns::put_back(const Payer& payer, std::shared_ptr<Job> job) {
  state_->parties_of(payer).sender.jobs.push_front(std::move(job));
  ++waiting_;
  release(payer);
}

void Turns::finish(const Payer& payer, int64_t cost_us, int64_t rest_until_ms) {
  state_->update(state_->parties_of(payer), cost_us + deposit_us + 1);
  rest_until_ms == 0 ? release(payer) : void(state_->resting.emplace(rest_until_ms, payer));
}

void Turns::release(const Payer& payer) {
  const auto parties = state_->parties_of(payer);
  --under_way_;
  --parties.address.under_way;
  --parties.sender.under_way;
  state_->update(parties);
}

// A job may add others, or finish, before its `start` returns.
int64_t Turns::pump(int64_t now_ms) {
  if (std::exchange(is_pumping_, true)) return now_ms;
  auto& resting = state_->resting;
  while (!resting.empty() && resting.begin()->first <= now_ms) release(resting.extract(resting.begin()).mapped());
  if (now_ms >= tidy_ms_) tidy(now_ms);
  while (under_way_ < window_ && !state_->line.empty()) {
    Address& address = state_->line.next();
    Sender& sender = address.line.next();
    const std::shared_ptr<Job> job = std::move(sender.jobs.front());
    sender.jobs.pop_front();
    --waiting_;
    sender.used_ms = now_ms;
    for (size_t* count : {&under_way_, &address.under_way, &sender.under_way}) ++*count;
    const bool is_under_way = job->is_wanted(now_ms) && job->start();
    for (size_t* count : {&under_way_, &address.under_way, &sender.under_way}) *count -= is_under_way ? 0 : 1;
    state_->update({address, sender}, is_under_way ? deposit_us : 0);
  }
  is_pumping_ = false;
  return std::min(waiting_ > 0 ? tidy_ms_ : never, resting.empty() ? never : resting.begin()->first);
}

void Turns::tidy(int64_t now_ms) {
  tidy_ms_ = now_ms + tidy_interval_ms;
  std::vector<State::Parties> waiting;
  absl::erase_if(state_->addresses, [&](auto& entry) {
    Address& address = entry.second;
    absl::erase_if(address.senders, [&](auto& known) {
      Sender& sender = known.second;
      if (!sender.jobs.empty()) waiting.push_back({address, sender});
      return sender.jobs.empty() && sender.under_way == 0 && sender.used_ms + remembered_ms < now_ms;
    });
    return address.senders.empty();
  });
  for (const State::Parties parties : waiting) {
    waiting_ -= parties.sender.jobs.remove_if([&](const auto& job) { return !job->is_wanted(now_ms); });
    state_->update(parties);
  }
}

}  // namespace plenum
