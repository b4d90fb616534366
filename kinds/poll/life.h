// A poll's life, and every change to it: creating, editing, showing, closing, reopening and being replaced.
#pragma once

#include "kinds/write.h"

namespace plenum::poll {

enum class Life : uint8_t {
  prepared,  // its room is not showing it, and its clock stands still
  running,
  closed,
  replaced,  // by a later round, for as long as that exists. It is closed too
};

Life life_of(const Header& header, const Value& poll);
// Refuses a change to any of these fields that `is::frozen`.
Refusal check_frozen(const Fields& among, const Value& current, const Value& given);

Refusal create(Item& item, const Value& settings, int64_t now_ms);
Refusal apply_edit(Write& write);
// Brings the poll in line with the time, and with its place in its room.
void settle(World& world, Item& item);

}  // namespace plenum::poll
