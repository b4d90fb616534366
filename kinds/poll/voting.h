// Packing and admitting ballots. For a choice, nothing here builds a Value or allocates, save to grow the voter table.
#pragma once

#include <optional>

#include "kinds/write.h"

namespace plenum::poll {

WriteRoute ballot_route();

// Where the voter's current ballot is in the log.
std::optional<LogIndex> current_ballot(const Item& item, const Pseudonym& voter);
size_t voter_count(const Item& item);

}  // namespace plenum::poll
