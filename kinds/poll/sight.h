// Who may see a poll's results and ballots. Nodes, diffs, proofs and exports all ask here.
#pragma once

#include "kinds/kind.h"

namespace plenum::poll {

// Of a tally, only `voters`.
constexpr Sight turnout_sight = 1;
// Of an open quiz, all but `correct`.
constexpr Sight question_sight = 2;

Sight sight_of_node(const Value& poll, std::string_view part, const Reader& reader);
Refusal check_sees_results(const Item& item, const Reader& reader);
Refusal check_sees_ballots(const Item& item, const Reader& reader);

}  // namespace plenum::poll
