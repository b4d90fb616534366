// poll/diff. Subscribers pull from storage's diff log, so one mechanism gives replay, no gaps and back-pressure.
// Those who stand at the same seq with the same rights share one read and one encoding.
#pragma once

#include <deque>
#include <list>

#include "bus/news.h"
#include "gateway/pipeline/requests.h"

namespace plenum {

constexpr std::string_view diff_channel = "poll/diff";

class Diffs {
 public:
  explicit Diffs(Requests& requests) : requests_(requests) {}

  // With no `since`, it starts at the gateway's seq.
  std::unique_ptr<Subscription> subscribe(Client& client, std::optional<Seq> since, bool echo,
                                          Subscription::Ready ready);
  void take_news(const bus::News& news);
  // Starts a round of reads if one is due. Returns when it next wants to.
  int64_t pump(int64_t now_ms);

 private:
  class Follower;
  struct Page;
  struct Place {
    Seq seq;
    bool granted;
    bool operator<(const Place& other) const { return seq != other.seq ? seq < other.seq : other.granted && !granted; }
  };

  void take_page(Place place, View answer);

  Requests& requests_;
  std::optional<Seq> seq_;  // none until storage has been heard
  std::list<Follower*> followers_;
  std::deque<std::shared_ptr<const Page>> recent_pages_;  // kept for those who had room for only a part
  size_t open_reads_ = 0;
  int64_t next_round_ms_ = 0;
  bool stirred_ = false;  // someone may have something to ask for
};

}  // namespace plenum
