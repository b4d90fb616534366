// The fields of a board's nodes, and changing its own.
#pragma once

#include "kinds/write.h"

namespace plenum::board {

const Fields& fields();
Fields post_fields();
Shape post_tally();
std::vector<Shape> nodes();

Refusal check_together(const Value& board);
WriteRoute settings_route();

}  // namespace plenum::board
