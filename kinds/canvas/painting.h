// Painting one pixel, and filling a rectangle.
#pragma once

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::canvas {

// `x` and `y`
Fields position_fields();
WriteRoute pixel_route();
WriteRoute fill_route();

// The query "me": the reader's pseudonym, ban and cooldown.
Value own_state(const Query& query);
Shape own_state_shape();

}  // namespace plenum::canvas
