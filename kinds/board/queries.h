// What storage answers about a board, beyond single nodes.
//
//   me      the caller's votes, posts and standing
//   bans    {"bans"}, for moderators
//   posts   {"posts"}: those whose numbers are in the argument `posts`, each with its id and tally
//   export  {"posts", "next"}: the same for a run of posts that starts at the number `from`
#pragma once

#include "kinds/read.h"

namespace plenum::board {

std::vector<NamedQuery> queries();
// The answer to "me".
Shape own_state();

}  // namespace plenum::board
