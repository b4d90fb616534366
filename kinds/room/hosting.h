// What a host does with a room: open it, add items, move on, run an item again and copy it all.
#pragma once

#include <span>

#include "kinds/kind.h"

namespace plenum::room {

// `held` are the kinds of item that a room can hold.
std::vector<WriteRoute> hosting_routes(std::span<const Kind* const> held);

}  // namespace plenum::room
