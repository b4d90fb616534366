// The indexer's work on a board.
//
// It answers the question {"owner", "sort", "cursor", "limit"}, where `owner` is a post's number or `the_board`, with
// {"posts": [NUMBER], "next", "reordered"}. A cursor goes on in the order that its first page came from. `reordered`
// says that this order has been forgotten, and that the page is from the present one.
#pragma once

#include <memory>

#include "kinds/derivation.h"

namespace plenum::board {

std::unique_ptr<Derivation> derive_listings(std::string_view board);
// A listing is stored only once its owner has had a reply.
Value blank_listing();

}  // namespace plenum::board
