#include "kinds/canvas/rollback.h"

#include "common/encoding.h"
#include "kinds/canvas/limits.h"
#include "kinds/canvas/surface.h"

namespace plenum::canvas {
namespace {

constexpr std::string_view walk_prefix = "W";
std::string undone_key(const Pseudonym& painter) { return std::string("U").append(painter.view()); }

// The painter's changes up to this one are undone.
Stamp undone_until(const Item& item, const Pseudonym& painter) {
  const auto stored = item.record(undone_key(painter));
  return stored ? static_cast<Stamp>(from_key(*stored)) : 0;
}

struct Walk {
  Stamp next = 0;   // the painter's change to deal with
  Stamp stop = 0;   // an earlier rollback deals with this one and those before it
  Stamp probe = 0;  // the lowest change under `next` that is known to be undone; 0 before the search starts

  bool done() const { return next <= stop; }
  std::string stored() const { return to_msgpack(Value::array({next, stop, probe})); }
  static Walk from(std::string_view stored) {
    const Value parts = from_msgpack(stored);
    const auto part = [&](size_t index) { return static_cast<Stamp>(parts.at(index).integer()); };
    return {part(0), part(1), part(2)};
  }
};

// Reads a bounded number of changes, and writes at most one.
void step(Item& item, History& history, Walk& walk, int64_t now_ms) {
  Surface& surface = surface_of(item);
  const Change own = history.at(walk.next);
  if (shown_change(history, surface.at(own.pixel).stamp) == walk.next) {
    const Stamp lower = shown_change(history, walk.probe != 0 ? history.at(walk.probe).under : own.under);
    const Change below = lower != 0 ? history.at(lower) : Change();
    if (is_undone(item, lower, below)) {
      walk.probe = lower;
      return;
    }
    surface.apply(
        item, {.action = Action::rollback, .pixel = own.pixel, .color = below.color, .time_ms = now_ms, .link = lower});
  }
  walk = {own.link, walk.stop};
}

int64_t walks_under_way(const Item& item) { return item.fields()["rollbacks"].integer(); }

// Spends one allowance of steps on the stored walks, of which there are `walks`.
void advance(Item& item, int64_t walks, int64_t now_ms) {
  History history(item);
  for (int steps = limits::rollback_steps; steps > 0 && walks > 0;) {
    std::string key(walk_prefix);
    Walk walk;
    item.scan_records(walk_prefix, "", [&](std::string_view name, std::string_view stored) {
      key += name;
      walk = Walk::from(stored);
      return false;
    });
    for (; steps > 0 && !walk.done(); --steps) step(item, history, walk, now_ms);
    if (walk.done()) {
      item.erase_record(key);
      --walks;
    } else {
      item.put_record(key, walk.stored());
    }
  }
  item.set("", Value::object({{"rollbacks", walks}}));
  if (walks > 0) item.wake_at(now_ms + limits::rollback_pause_ms);
}

}  // namespace

bool start_rollback(Item& item, const Pseudonym& painter, int64_t now_ms) {
  const Walk walk{surface_of(item).last_change_of(painter).stamp, undone_until(item, painter)};
  if (!walk.done()) {
    item.put_record(undone_key(painter), to_key(walk.next));
    item.put_record(std::string(walk_prefix) + to_key(walk.next), walk.stored());
    if (walks_under_way(item) == 0) {
      advance(item, 1, now_ms);
    } else {
      item.set("", Value::object({{"rollbacks", walks_under_way(item) + 1}}));
      item.wake_at(now_ms + limits::rollback_pause_ms);
    }
  }
  return walks_under_way(item) == 0;
}

void continue_rollbacks(Item& item, int64_t now_ms) {
  if (walks_under_way(item) > 0) advance(item, walks_under_way(item), now_ms);
}

bool is_undone(const Item& item, Stamp stamp, const Change& change) {
  return change.painter && stamp <= undone_until(item, change.painter);
}

Stamp shown_change(History& history, Stamp newest) {
  if (newest == 0) return 0;
  const Change change = history.at(newest);
  return change.action == Action::rollback ? change.link : newest;
}

}  // namespace plenum::canvas
