// Checking and admitting ballots. For a choice, nothing here builds a Value or allocates, save to grow the voter table.
#pragma once

#include <optional>

#include "kinds/write.h"

namespace plenum::poll {

Refusal validate_ballot(Validation& validation);
Refusal apply_ballot(Write& write);
void expect_ballot(const Item& item, std::string_view part, const Pseudonym& sender, View body);
Value spell_ballot(View body);

// Where the voter's current ballot is in the log.
std::optional<LogIndex> current_ballot(const Item& item, const Pseudonym& voter);
size_t voter_count(const Item& item);

}  // namespace plenum::poll
