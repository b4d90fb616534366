// The tabulator's work on a board.
#pragma once

#include <memory>

#include "kinds/board/post.h"
#include "kinds/derivation.h"

namespace plenum::board {

std::unique_ptr<Derivation> derive_tallies(std::string_view board);
// A tally is stored only once its post has had a vote or a reply.
Value blank_tally(PostNumber owner);

}  // namespace plenum::board
