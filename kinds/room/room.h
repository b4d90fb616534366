// Rooms: an event's items in order, under one join code and one key.
#pragma once

#include "kinds/kind.h"

namespace plenum::room {

const Kind& kind();

}  // namespace plenum::room
