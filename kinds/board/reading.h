// The HTTP reads of a board: pages, exports and bans.
#pragma once

#include "kinds/read.h"

namespace plenum::board {

std::vector<ReadRoute> reading_routes();

}  // namespace plenum::board
