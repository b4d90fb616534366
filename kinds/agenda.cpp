#include "kinds/agenda.h"

#include <algorithm>

#include "kinds/registry.h"
#include "kinds/scores.h"

namespace plenum {
namespace {

Value entry_of(const Slot& slot, bool with_previous) {
  Value entry = Value::object(
      {{"id", slot.id}, {"type", kind_of(slot.id)->declared.name}, {"shown", slot.shown}, {"round", slot.round}});
  if (with_previous) entry.add("previous", slot.previous);
  if (slot.withdrawn) entry.add("withdrawn", true);
  return entry;
}

}  // namespace

Agenda::Agenda(const Item& room) {
  const Value console = room.node(console_part);
  for (const Value& entry : console["items"].items()) {
    slots_.push_back({std::string(entry["id"].text()), entry["shown"].flag(), entry["round"].integer(),
                      std::string(entry["previous"].text()), entry["withdrawn"].flag()});
  }
  const Value& current = room.fields()["current"];
  place_ = (current.is_null() ? console["place"] : current).text();
}

Slot* Agenda::find(std::string_view id) {
  const auto found = std::ranges::find(slots_, id, &Slot::id);
  return found == slots_.end() ? nullptr : &*found;
}

const Slot* Agenda::next_round(const Slot& slot) const {
  const auto found = std::ranges::find(slots_, slot.id, &Slot::previous);
  return found == slots_.end() ? nullptr : &*found;
}

void Agenda::add_round(const Slot& latest, std::string_view id) {
  Slot round{std::string(id), true, latest.round + 1, latest.id};
  slots_.insert(std::ranges::find(slots_, latest.id, &Slot::id) + 1, std::move(round));
}

void Agenda::remove(std::string_view id) {
  const auto found = std::ranges::find(slots_, id, &Slot::id);
  if (found == slots_.end()) return;
  for (Slot& slot : slots_) {
    if (slot.previous == id) slot.previous = found->previous;
  }
  if (place_ == id) place_ = found == slots_.begin() ? "" : (found - 1)->id;
  slots_.erase(found);
}

bool Agenda::reorder(const Value& ids) {
  std::vector<Slot> unplaced = slots_;
  std::vector<Slot> placed;
  for (const Value& id : ids.items()) {
    const auto found = std::ranges::find(unplaced, id.text(), &Slot::id);
    if (found == unplaced.end()) return false;
    placed.push_back(std::move(*found));
    unplaced.erase(found);
  }
  if (!unplaced.empty()) return false;
  slots_ = std::move(placed);
  return true;
}

void Agenda::save(World& world, Item& room) const {
  Agenda before(room);
  const auto is_shown = [&](std::string_view id) {
    return !id.empty() && std::ranges::any_of(slots_, [&](const Slot& slot) { return slot.shown && slot.id == id; });
  };
  Value all = Value::array();
  Value shown = Value::array();
  for (const Slot& slot : slots_) {
    all.push(entry_of(slot, !slot.previous.empty()));
    if (slot.shown) shown.push(entry_of(slot, is_shown(slot.previous)));
  }
  Value changes = Value::object({{"items", shown}});
  const bool is_on_item = is_shown(room.fields()["current"].text());
  if (!is_on_item) {
    changes.add("current", nullptr);
    if (room.fields()["screen"].text() == "item") changes.add("screen", "join");
  }
  room.set(console_part, Value::object({{"items", all}, {"place", is_on_item || place_.empty() ? Value() : place_}}));
  room.set("", changes);

  for (const Slot& slot : slots_) {
    const Slot* earlier = before.find(slot.id);
    const bool is_replaced = next_round(slot) != nullptr;
    if (earlier != nullptr && earlier->shown == slot.shown && (before.next_round(*earlier) != nullptr) == is_replaced)
      continue;
    Item* item = world.find_even_damaged(slot.id);
    // What is left of a damaged item may not say who can see its results, so it is never shown.
    if (item == nullptr || (item->header().is_damaged() && slot.shown)) continue;
    item->change_header([&](Header& header) {
      header.is_hidden = !slot.shown;
      header.is_replaced = is_replaced;
    });
    if (!item->header().is_damaged()) item->kind().settle(world, *item);
  }
}

void leave_room(World& world, const Item& item) {
  Item* room = world.find(item.header().room);
  if (room == nullptr) return;
  Agenda agenda(*room);
  agenda.remove(item.id());
  agenda.save(world, *room);
  forget_quiz(*room, item.id());
}

std::vector<Item*> rounds_of(World& world, Item& item) {
  const Item* room = world.find(item.header().room);
  if (room == nullptr) return {&item};
  Agenda agenda(*room);
  const Slot* slot = agenda.find(item.id());
  while (!slot->previous.empty()) slot = agenda.find(slot->previous);
  std::vector<Item*> rounds;
  for (; slot != nullptr; slot = agenda.next_round(*slot)) rounds.push_back(world.find(slot->id));
  std::erase(rounds, nullptr);
  return rounds;
}

std::optional<int64_t> round_of(World& world, const Item& item) {
  const Item* room = world.find(item.header().room);
  if (room == nullptr) return std::nullopt;
  Agenda agenda(*room);
  const Slot& slot = *agenda.find(item.id());
  return slot.round > 1 || agenda.next_round(slot) != nullptr ? std::optional(slot.round) : std::nullopt;
}

}  // namespace plenum
