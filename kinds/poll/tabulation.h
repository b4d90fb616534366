// The tabulator's work on one poll: its count, its Merkle tree and the signature over both.
#pragma once

#include <memory>

#include "kinds/derivation.h"
#include "kinds/schema/shape.h"

namespace plenum::poll {

// Its `ask` takes {"subtrees": [[FROM, UNTIL]]}, each a whole subtree of at least a block, and answers {"hashes"}.
std::unique_ptr<Derivation> make_tabulation(std::string_view id);
// The unsigned tally of a poll without ballots.
Value empty_tally(const Value& poll);
Shape tally_node();

}  // namespace plenum::poll
