// Painting one pixel, and filling a rectangle.
#pragma once

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::canvas {

Refusal validate_pixel(Validation& validation);
Refusal apply_pixel(Write& write);
Value spell_pixel(View body);
Refusal validate_fill(Validation& validation);
Refusal apply_fill(Write& write);

// The query "me": the reader's pseudonym, ban and cooldown.
Value own_state(const Query& query);

}  // namespace plenum::canvas
