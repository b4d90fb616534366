// Simulated time, and a bus that loses, repeats, delays and reorders messages, all from one seed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <random>

namespace plenum::simulation {

class Network {
 public:
  using Arrival = std::function<void()>;
  // A link that loses and repeats, but keeps its order.
  struct OrderedLink {
    int64_t last_due_ms = 0;
  };

  explicit Network(uint64_t seed) : random_(seed), fault_percent_(1 + below(6)) {}

  int64_t now_ms() const { return now_ms_; }
  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % static_cast<uint64_t>(limit)); }
  bool one_in(int64_t count) { return below(count) == 0; }

  bool is_stormy() const { return stormy_; }
  void set_stormy(bool stormy) { stormy_ = stormy; }

  void after(int64_t delay_ms, Arrival arrival) { due_.emplace(now_ms_ + delay_ms, std::move(arrival)); }

  void send(const Arrival& arrival, OrderedLink* link = nullptr) {
    const int copies = fails() ? 0 : fails() ? 2 : 1;
    for (int copy = 0; copy < copies; ++copy) {
      // Now and then, longer than a gateway waits for an answer.
      const int64_t longest_ms = !fails() ? 20 : link == nullptr && one_in(4) ? 12'000 : 300;
      int64_t due_ms = now_ms_ + 1 + below(longest_ms);
      if (link != nullptr) due_ms = link->last_due_ms = std::max(due_ms, link->last_due_ms);
      due_.emplace(due_ms, arrival);
    }
  }

  void advance(int64_t step_ms) {
    now_ms_ += step_ms;
    while (!due_.empty() && due_.begin()->first <= now_ms_) due_.extract(due_.begin()).mapped()();
  }

 private:
  bool fails() { return stormy_ && below(100) < fault_percent_; }

  std::mt19937_64 random_;
  int64_t fault_percent_;
  bool stormy_ = false;
  int64_t now_ms_ = 1'800'000'000'000;
  std::multimap<int64_t, Arrival> due_;
};

}  // namespace plenum::simulation
