#pragma once

#include "kinds/schema/shape.h"

namespace plenum::room {

// Of a room's own node.
const Fields& fields();
// Its own, and the console.
std::vector<Shape> agenda_nodes();
Fields issued_key_fields();

}  // namespace plenum::room
