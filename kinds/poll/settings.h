// Creating, editing, closing and reopening a poll.
#pragma once

#include "kinds/write.h"

namespace plenum::poll {

// The settings that were given, each checked by itself.
Value read_settings(Input& input, bool creating);
Refusal create(Item& item, const Value& settings, int64_t now_ms);
Value settings_of(const Item& item);

Refusal apply_edit(Write& write);
// Starts a quiz that has been shown, and closes a poll whose time has passed.
void keep_time(World& world, Item& item);

}  // namespace plenum::poll
