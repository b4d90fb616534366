// What the tabulator derives from a room: the leaderboard, and the nicknames that wait for approval.
#pragma once

#include <memory>

#include "kinds/kind.h"

namespace plenum::room {

void seed_leaderboard(Item& room);
// Takes it out of the derived nodes at once, where the tabulator would do so later.
void withdraw_nickname(Item& room, std::string_view nickname);
// It answers the question {"player"} with that player's standing.
std::unique_ptr<Derivation> make_leaderboard();
std::vector<Shape> leaderboard_nodes();
ReadRoute standing_route();

}  // namespace plenum::room
