// A room's items in order. The console node lists all of them, and the room's own node only those that are shown.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/item.h"

namespace plenum {

// The node of a room that has its whole agenda, and its issued keys.
constexpr std::string_view console_part = "/console";

// An item may answer this query with {"bytes"}: roughly what a copy of it costs, besides its settings.
constexpr std::string_view weight_query = "_weight";

struct Slot {
  std::string id;
  bool shown = false;
  int64_t round = 1;
  std::string previous;    // the id of the round before, or empty
  bool withdrawn = false;  // was shown, and is hidden now
};

// A working copy: nothing changes until `save`.
class Agenda {
 public:
  explicit Agenda(const Item& room);

  const std::vector<Slot>& slots() const { return slots_; }
  // Null if the room has no such item.
  Slot* find(std::string_view id);
  // Null if `slot` is the latest round.
  const Slot* next_round(const Slot& slot) const;

  void append(Slot slot) { slots_.push_back(std::move(slot)); }
  // Puts a shown round behind `latest`.
  void add_round(const Slot& latest, std::string_view id);
  void remove(std::string_view id);
  // Empty goes back to the start.
  void move_to(std::string_view id) { place_ = id; }
  // False, with nothing changed, unless `ids` names every item once.
  bool reorder(const Value& ids);

  // Also takes the room off an item that is no longer shown, and tells each item of a change to its place.
  void save(World& world, Item& room) const;

 private:
  std::vector<Slot> slots_;
  std::string place_;  // the item that the show has reached, even if it is not shown now; empty before the first
};

// Before an item is deleted by itself.
void leave_room(World& world, const Item& item);
// Every round of an item, earliest first. An item without a room is its own only round.
std::vector<Item*> rounds_of(World& world, Item& item);
// Empty unless the item has been run again.
std::optional<int64_t> round_of(World& world, const Item& item);

}  // namespace plenum
