// Who may see a poll's results and ballots. Nodes, diffs, proofs and exports all ask here.
//
// `results` is the policy, which copies and rounds take. `revealed`, where it is set, is the host's word for now, and
// overrides it.
#pragma once

#include "kinds/kind.h"

namespace plenum::poll {

// Of a tally, only `voters`.
constexpr Sight turnout_sight = 1;
// Of a quiz, all but the fields that are `is::secret`.
constexpr Sight question_sight = 2;

// To someone who has not voted.
bool results_are_public(const Value& poll);
// Even from the host, who knows who got each invite and could tell from the count how they voted.
bool is_sealed(const Value& poll);

Sight sight_of_node(const NodeState& node, const Reader& reader);
Refusal check_sees_results(const Item& item, const Reader& reader);
Refusal check_sees_ballots(const Item& item, const Reader& reader);

}  // namespace plenum::poll
