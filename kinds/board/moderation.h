// Changes to a post that exists, where the sender's role decides what a request means, and bans.
#pragma once

#include "kinds/board/post.h"

namespace plenum::board {

Refusal validate_post_change(Validation& validation);
Refusal apply_post_change(Write& write);
Refusal apply_post_deletion(Write& write);
Refusal apply_erasure(Write& write);
Refusal validate_ban(Validation& validation);
Refusal apply_ban(Write& write);
// [{"post", "author", "name"}]
Value bans_of(const Item& item);

}  // namespace plenum::board
