// The route image.png, and the pictures that a gateway keeps for it.
#pragma once

#include "kinds/read.h"

namespace plenum::canvas {

// Every request first asks storage, with the caller's rights, so a kept image never outlives the right to see it.
ReadRoute image_route();

}  // namespace plenum::canvas
