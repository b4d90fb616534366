// The instance's own item, whose records are indexes across items.
#pragma once

#include "kinds/kind.h"

namespace plenum::home {

const Kind& kind();

}  // namespace plenum::home
