// The feed of an ordinary node. Each watcher is sent the difference between what it has and what it may see now, so
// changes merge by themselves, and watchers that stand alike share one encoding.
#include <list>

#include "gateway/channels/node_feed.h"
#include "kinds/access.h"

namespace plenum {
namespace {

class StateFeed final : public NodeFeed {
 public:
  using NodeFeed::NodeFeed;

  void apply(const bus::NodeChange& change) override {
    if (change.patch.is_null()) {
      fields_ = nullptr;
    } else {
      fields_.patch(Value(change.patch));
    }
    note_change(change.origin, change.covers);
  }

  void send_changes() override {
    skipping_echo_ = true;
    for (Watcher* watcher : watchers_) update(*watcher);
    skipping_echo_ = false;
    steps_.clear();
  }

 private:
  // From one thing shown to the next. There is no message if nothing visible has changed.
  struct Step {
    std::shared_ptr<const Shown> from;
    const Shown* to;
    Seq seq;
    std::optional<Publication> message;
  };

  void loaded(View fields) override {
    fields_ = Value(fields);
    forget_views();
  }

  void forget_views() override {
    views_.clear();
    steps_.clear();
  }

  void send(Watcher& watcher, Sight sight) override {
    const std::shared_ptr<const Shown>& now = view_for(sight);
    if (watcher.shown == now) return;
    const bool own_change = skipping_echo_ && !watcher.echo && !watcher.behind && watcher.shown &&
                            watcher.shown->sight == sight && origin_ == watcher.client.handle().origin;
    const Step& step = step_between(watcher.shown, *now);
    if (step.message && !own_change) watcher.client.deliver(*step.message);
    watcher.shown = now;
  }

  const std::shared_ptr<const Shown>& view_for(Sight sight) {
    for (const auto& view : views_) {
      if (view->sight == sight) return view;
    }
    Value fields = sight == no_sight ? Value() : shown_fields(item.kind, sight, fields_);
    return views_.emplace_back(std::make_shared<Shown>(Shown{sight, std::move(fields)}));
  }

  const Step& step_between(const std::shared_ptr<const Shown>& from, const Shown& to) {
    if (!steps_.empty() && steps_.front().seq != links_.seq) steps_.clear();
    for (const Step& step : steps_) {
      if (step.from == from && step.to == &to) return step;
    }
    Step& step = steps_.emplace_front(Step{from, &to, links_.seq});
    if (!from || from->sight != to.sight) {
      step.message = to.sight == no_sight ? deletion() : message(true, to.fields);
    } else if (Value changes = from->fields.changes_to(to.fields); changes.size() > 0) {
      step.message = message(false, std::move(changes));
    }
    return step;
  }

  std::vector<std::shared_ptr<const Shown>> views_;  // of the node as it is now
  std::list<Step> steps_;
  bool skipping_echo_ = false;
};

}  // namespace

std::shared_ptr<NodeFeed> make_state_feed(const NodeFeed::Links& links, WatchedItem& item, std::string_view part) {
  return std::make_shared<StateFeed>(links, item, part);
}

}  // namespace plenum
