// The HTTP reads of a board: pages, exports and bans.
#pragma once

#include <span>

#include "kinds/read.h"

namespace plenum::board {

std::span<const ReadRoute> reading_routes();

}  // namespace plenum::board
