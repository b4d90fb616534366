// Boards: posts, nested replies, and up and down votes.
#pragma once

#include "kinds/kind.h"

namespace plenum::board {

const Kind& kind();

}  // namespace plenum::board
