// Banning a painter.
#pragma once

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::canvas {

bool is_banned(const Item& item, const Pseudonym& painter);

WriteRoute ban_route();

// The query "bans".
Result<Value> list_bans(const Query& query);

}  // namespace plenum::canvas
