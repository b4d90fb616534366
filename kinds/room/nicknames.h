// Players and their nicknames. A player is a voter as the room knows them, and has a node once they have a nickname.
#pragma once

#include <string>
#include <string_view>

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::room {

std::string player_part(const Pseudonym& player);
// None if the part is no player's.
Pseudonym player_in(std::string_view part);

Shape player_node();
Fields player_fields();
WriteRoute nickname_route();
WriteRoute review_route();
ReadRoute nicknames_route();

Result<Value> own_player(const Query& query);
Result<Value> nicknames_page(const Query& query);

}  // namespace plenum::room
