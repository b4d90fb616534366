// Reading the history and the bans, for hosts and moderators.
#pragma once

#include "kinds/read.h"

namespace plenum::canvas {

std::vector<NamedQuery> inspection_queries();
std::vector<ReadRoute> inspection_routes();

}  // namespace plenum::canvas
