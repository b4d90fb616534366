// Players and their nicknames. A player is a voter as the room knows them, and has a node once they have a nickname.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::room {

Pseudonym player_of(const Secret& secret, std::string_view room, const VoterId& voter);
// `name` is what a host calls someone whose ballots they relay.
Pseudonym relayed_player(const Secret& secret, std::string_view room, std::string_view name);
std::string player_part(const Pseudonym& player);
// None if the part is no player's.
Pseudonym player_in(std::string_view part);

Refusal validate_nickname(Validation& validation);
Refusal apply_nickname(Write& write);

Refusal validate_review(Validation& validation);
Refusal apply_review(Write& write);

Result<Value> own_player(const Query& query);
Result<Value> nicknames_page(const Query& query);
void serve_nicknames(const ExchangePointer& exchange);

}  // namespace plenum::room
