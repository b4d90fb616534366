// Rankings in the file format of other counting programs.
#pragma once

#include "kinds/read.h"

namespace plenum::poll {

ReadRoute blt_route();

}  // namespace plenum::poll
