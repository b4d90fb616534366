// Polls: ballots in an append-only log, and a signed count of them.
#pragma once

#include "kinds/kind.h"

namespace plenum::poll {

const Kind& kind();

}  // namespace plenum::poll
