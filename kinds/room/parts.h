// The nodes of a room, besides its own, its players' and those in kinds/agenda.h and kinds/scores.h.
#pragma once

#include <string_view>

namespace plenum::room {

// The tabulator derives these two.
constexpr std::string_view leaderboard_part = "/leaderboard";
constexpr std::string_view players_part = "/players";

}  // namespace plenum::room
