// The feed of a node that is too large to hold (Kind::streams). It keeps only the changes that it has not sent yet.
// A watcher that is new or has fallen behind catches up from storage.
#include <set>

#include "gateway/channels/node_feed.h"

namespace plenum {
namespace {

// More would make a message too large for a client's output, so the watchers catch up from storage instead.
constexpr size_t most_unsent_fields = 150'000;

class StreamFeed final : public NodeFeed {
 public:
  using NodeFeed::NodeFeed;

  void apply(const bus::NodeChange& change) override {
    if (unsent_.size() + change.patch.size() > most_unsent_fields) {
      drop_unsent();
    } else {
      for (const auto field : change.patch.members()) {
        unsent_.insert_or_assign(std::string(field.key), Value(field.value));
      }
    }
    note_change(change.origin, 0);
  }

  void send_changes() override {
    Value fields = Value::object();
    for (auto& [field, value] : unsent_) fields.add(field, std::move(value));
    if (!unsent_.empty()) changes_ = message(false, std::move(fields));
    unsent_ = {};
    for (Watcher* watcher : watchers_) {
      update(*watcher);
      if (watcher->since != links_.seq) watcher->streaming = false;
    }
    changes_.reset();
  }

 private:
  void loaded(View fields) override {
    fields_ = Value(fields);
    drop_unsent();
  }

  void drop_unsent() {
    unsent_.clear();
    for (Watcher* watcher : watchers_) watcher->streaming = false;
  }

  void forget_views() override {}

  void send(Watcher& watcher, Sight sight) override {
    if (sight == no_sight) {
      if (!std::exchange(watcher.shown, withdrawn_)) watcher.client.deliver(deletion());
      watcher.streaming = false;
      watcher.joining.reset();
      watcher.since.reset();
      return;
    }
    watcher.shown.reset();
    if (!watcher.streaming) return catch_up(watcher);
    if (!changes_ && !unsent_.empty()) return;  // not its turn yet
    const bool own_change = !watcher.echo && origin_ == watcher.client.handle().origin;
    if (changes_ && !own_change) watcher.client.deliver(*changes_);
    watcher.since = links_.seq;
  }

  // All who stand at the same seq share the read of the first whose turn comes. Its answer comes in order with the
  // diffs, so it leaves no gap.
  void catch_up(Watcher& watcher) {
    if (watcher.joining) return;
    watcher.joining = std::make_shared<Payer>(watcher.client.caller.payer());
    const std::optional<Seq> since = watcher.since;
    if (asked_.contains(since)) return;
    const auto take = [weak = weak_from_this(), since](View answer) {
      if (const auto self = weak.lock()) static_cast<StreamFeed&>(*self).caught_up(since, answer);
    };
    const auto holds = [this, since, joining = std::weak_ptr(watcher.joining)] {
      return !joining.expired() && !asked_.contains(since);
    };
    links_.requests.read(Value::object({{"node", id_}, {"since", since ? Value(*since) : Value()}}), take,
                         *watcher.joining, {holds, [this, since] { asked_.insert(since); }});
  }

  void caught_up(std::optional<Seq> since, View answer) {
    asked_.erase(since);
    const Refusal refusal = bus::error_in(answer);
    if (refusal && (refusal->code == Code::not_found || refusal->code == Code::conflict)) {
      for (Watcher* watcher : watchers_) watcher->joining.reset();
      return load();
    }
    Value data(answer);
    if (!refusal && data["fields"].is_null()) data.set("fields", Value::object());
    links_.requests.finish_read(item.kind.query_named(since_query), data);
    const Publication start("poll/nodes/" + id_, std::move(data));
    for (Watcher* watcher : watchers_) {
      if (!watcher->joining || watcher->since != since) continue;
      watcher->joining.reset();
      if (refusal) {
        catch_up(*watcher);
        continue;
      }
      watcher->client.deliver(start);
      watcher->streaming = true;
      watcher->since = links_.seq;
    }
  }

  std::unordered_map<std::string, Value> unsent_;
  std::optional<Publication> changes_;  // only while they are being sent
  std::set<std::optional<Seq>> asked_;
  std::shared_ptr<const Shown> withdrawn_ = std::make_shared<Shown>(Shown{no_sight});
};

}  // namespace

std::shared_ptr<NodeFeed> make_stream_feed(const NodeFeed::Links& links, WatchedItem& item, std::string_view part) {
  return std::make_shared<StreamFeed>(links, item, part);
}

}  // namespace plenum
