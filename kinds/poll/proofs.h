// Inclusion and consistency proofs. Large subtrees come from the tabulator, and small ones from the log.
#pragma once

#include "kinds/poll/queries.h"

namespace plenum::poll {

std::vector<ReadRoute> proof_routes();

}  // namespace plenum::poll
