#include "gateway/channels/diffs.h"

#include <set>

#include "bus/pages.h"
#include "common/event_loop.h"
#include "common/refusal.h"

namespace plenum {
namespace {

constexpr size_t most_reads_a_round = 8;
// Rounds are spaced by audience, so that writing to sockets leaves time for ballots.
constexpr size_t followers_per_ms_of_pause = 40;

Publication diff_message(Seq seq, Value nodes) {
  return {std::string(diff_channel), std::move(Value::object({{"seq", seq}}).add("nodes", std::move(nodes)))};
}

}  // namespace

struct Diffs::Page {
  struct Diff {
    Seq seq;
    Publication message;
    Value origins;  // of each node
  };

  std::vector<Diff> diffs;
  Seq reached = 0;
};

class Diffs::Follower final : public Subscription {
 public:
  Follower(Diffs& hub, Client& client, std::optional<Seq> since, bool echo, Ready ready)
      : hub_(hub),
        client_(client),
        entry_(hub.followers_.insert(hub.followers_.end(), this)),
        ready_(std::move(ready)),
        seq_(since ? since : hub.seq_),
        echo_(echo) {
    reconsider();
    if (!since) confirm();
  }
  ~Follower() override {
    hub_.followers_.erase(entry_);
    if (hub_.followers_.empty()) hub_.recent_pages_.clear();
  }

  void resume() override {
    hub_.stirred_ = true;
    const auto page = page_.lock();
    if (!page) return;
    for (const Page::Diff& diff : page->diffs) {
      if (diff.seq <= *seq_) continue;
      if (client_.is_slow()) return;
      send(diff);
      seq_ = diff.seq;
    }
    seq_ = page->reached;
    page_.reset();
  }

  bool reconsider() override {
    granted_ = client_.caller.is_granted(diff_channel);
    page_.reset();
    hub_.stirred_ = true;
    return true;
  }

  void start_at(Seq seq) { seq_ = seq_.value_or(seq); }

  // Where it wants to read from, if it does. Storage checks a `since` even if nothing has come after it.
  std::optional<Place> wish() const {
    if (ended_ || !seq_ || !page_.expired() || client_.is_slow()) return std::nullopt;
    if (confirmed_ && *seq_ >= hub_.seq_.value_or(0)) return std::nullopt;
    return Place{*seq_, granted_};
  }
  bool is_at(Place place) const { return !ended_ && seq_ == place.seq && granted_ == place.granted; }

  void take(const std::shared_ptr<const Page>& page) {
    confirm();
    page_ = page;
    resume();
  }

  void end_as_gone() {
    ended_ = true;
    ready_(refused<Code::gone, "diffsGone",
                   "The diff log does not go on from seq {seq}. Read the current state, and subscribe with its seq.">(
        *seq_));
  }

 private:
  void confirm() {
    if (!std::exchange(confirmed_, true)) ready_({});
  }

  void send(const Page::Diff& diff) {
    if (echo_) return client_.deliver(diff.message);
    const auto& nodes = diff.message.data()["nodes"].members();
    const auto& origins = diff.origins.items();
    const Value own(client_.handle().origin);
    if (std::find(origins.begin(), origins.end(), own) == origins.end()) return client_.deliver(diff.message);
    Value others = Value::object();
    for (size_t place = 0; place < nodes.size(); ++place) {
      if (origins[place] != own) others.add(nodes[place].key, nodes[place].value);
    }
    if (others.size() > 0) client_.deliver(diff_message(diff.seq, std::move(others)));
  }

  Diffs& hub_;
  Client& client_;
  std::list<Follower*>::iterator entry_;
  Ready ready_;
  std::optional<Seq> seq_;  // it has everything up to this
  std::weak_ptr<const Page> page_;
  bool echo_;
  bool granted_ = false;
  bool confirmed_ = false;
  bool ended_ = false;
};

std::unique_ptr<Subscription> Diffs::subscribe(Client& client, std::optional<Seq> since, bool echo,
                                               Subscription::Ready ready) {
  return std::make_unique<Follower>(*this, client, since, echo, std::move(ready));
}

void Diffs::take_news(const bus::News& news) {
  if (!seq_) {
    for (Follower* follower : followers_) follower->start_at(news.seq_before());
  }
  stirred_ |= seq_ != news.seq;
  seq_ = news.seq;
}

// A round's reads share a batch and so see one state: all who reach the end stand together from then on. The newest
// places go first, so that replays cannot hold up those who are live.
int64_t Diffs::pump(int64_t now_ms) {
  if (!stirred_ || open_reads_ > 0 || followers_.empty()) return never;
  if (now_ms < next_round_ms_) return next_round_ms_;
  stirred_ = false;
  std::set<Place> places;
  for (const Follower* follower : followers_) {
    if (const auto place = follower->wish()) places.insert(*place);
    if (places.size() > most_reads_a_round) places.erase(places.begin());
  }
  if (places.empty()) return never;
  next_round_ms_ = now_ms + static_cast<int64_t>(followers_.size() / followers_per_ms_of_pause);
  open_reads_ = places.size();
  for (const Place place : places) {
    requests_.read(bus::request_for(bus::ReadDiffs{place.seq, place.granted}),
                   [this, place](View answer) { take_page(place, answer); });
  }
  return never;
}

// A stage that is down is waited out: the next round asks again.
void Diffs::take_page(Place place, View answer) {
  --open_reads_;
  stirred_ = true;
  if (bus::error_in(answer)) return;
  const auto page = std::make_shared<Page>();
  const auto [diffs, reached, gone] = bus::read<bus::DiffPage>(answer);
  page->reached = reached;
  for (const bus::ShownDiff diff : diffs) {
    page->diffs.push_back({diff.seq, diff_message(diff.seq, Value(diff.nodes)), Value(diff.origins)});
  }
  bool unfinished = false;
  for (Follower* follower : followers_) {
    if (!follower->is_at(place)) continue;
    if (gone) {
      follower->end_as_gone();
      continue;
    }
    follower->take(page);
    unfinished |= !follower->is_at({page->reached, place.granted});
  }
  if (unfinished) recent_pages_.push_back(page);
  if (recent_pages_.size() > most_reads_a_round) recent_pages_.pop_front();
}

}  // namespace plenum
