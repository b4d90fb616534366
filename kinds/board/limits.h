// The stated limits of a board.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plenum::board::limits {

constexpr size_t text_characters = 5000;
constexpr size_t name_characters = 60;
constexpr uint32_t posts = 1'000'000;
constexpr size_t reply_depth = 200;
constexpr size_t pinned_posts = 10;
constexpr size_t bans = 10'000;
constexpr int64_t slow_mode_seconds = 24 * 60 * 60;

constexpr size_t listing_posts = 50;  // in a listing's node, and in a page by default
constexpr size_t page_posts = 100;
constexpr size_t remembered_standings = 100'000;  // changes of rank that a reader's order outlasts
constexpr size_t removals_in_a_ban = 1000;
constexpr size_t own_posts = 500;  // in GET /api/me/ID
constexpr size_t own_votes = 10'000;

}  // namespace plenum::board::limits
