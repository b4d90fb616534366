// The limits of the machine that rehearses.
#pragma once

#include "cli/client/fault.h"

namespace plenum::rehearse {

// Raises the limit on open files as far as it may. Fails with ownFiles or ownPorts if so many phones can't connect.
Failure make_room_for(size_t people);

}  // namespace plenum::rehearse
