// A grid on which anyone may paint one pixel and must then wait.
#pragma once

#include "kinds/kind.h"

namespace plenum::canvas {

const Kind& kind();

}  // namespace plenum::canvas
