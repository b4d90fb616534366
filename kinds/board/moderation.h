// Changes to a post that exists, where the sender's role decides what a request means, and bans.
#pragma once

#include "kinds/board/post.h"

namespace plenum::board {

std::vector<WriteRoute> moderation_routes();
// [{"post", "author", "name"}]
Value bans_of(const Item& item);

}  // namespace plenum::board
