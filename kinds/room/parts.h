// The nodes of a room, besides its own, its players' and the console (kinds/agenda.h).
#pragma once

#include <string_view>

namespace plenum::room {

// A field for each quiz whose answer is out, named by its id. No client reads it.
constexpr std::string_view closed_part = "/closed";
// The tabulator derives these two.
constexpr std::string_view leaderboard_part = "/leaderboard";
constexpr std::string_view players_part = "/players";

}  // namespace plenum::room
