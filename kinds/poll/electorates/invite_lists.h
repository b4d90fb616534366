// The host's lists of a poll's invite codes. They say which are revoked, and never which are used: with the log's
// order, that would name each ballot.
#pragma once

#include "kinds/read.h"

namespace plenum::poll {

std::vector<ReadRoute> invite_list_routes();

}  // namespace plenum::poll
