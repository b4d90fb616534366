// Banning a painter.
#pragma once

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::canvas {

bool is_banned(const Item& item, const Pseudonym& painter);

Refusal validate_ban(Validation& validation);
Refusal apply_ban(Write& write);

// The query "bans".
Result<Value> list_bans(const Query& query);

}  // namespace plenum::canvas
