// A room's items in order. The console node lists all of them, and the room's own node only those that are shown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kinds/item.h"

namespace plenum::room {

struct Slot {
  std::string id;
  bool shown = false;
  int64_t round = 1;
  std::string previous;  // the id of the round before, or empty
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
  // False, with nothing changed, unless `ids` names every item once.
  bool reorder(const Value& ids);

  // Also takes the room off an item that is no longer shown.
  void save(Item& room) const;

 private:
  std::vector<Slot> slots_;
};

}  // namespace plenum::room
