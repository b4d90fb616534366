// Rooms: an event's items in order, under one join code and one key.
#pragma once

#include <span>

#include "kinds/kind.h"

namespace plenum::room {

// `held` are the kinds of item that a room can hold. Only the first call reads it.
const Kind& kind(std::span<const Kind* const> held);

}  // namespace plenum::room
