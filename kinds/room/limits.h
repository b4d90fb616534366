// The stated limits of rooms.
#pragma once

#include <cstddef>

namespace plenum::room::limits {

constexpr size_t items = 200;
constexpr size_t keys = 50;
constexpr size_t key_label_characters = 60;
constexpr size_t nicknames = 100'000;
constexpr size_t nickname_characters = 24;
constexpr size_t nicknames_per_review = 200;

constexpr size_t leaderboard_rows = 20;
constexpr size_t pending_shown = 100;
constexpr size_t players_per_page = 500;
constexpr size_t answers_per_page = 1000;
constexpr size_t export_page_bytes = 256 * 1024;

// Other writes wait while a room is copied. It counts the items' settings, and what they answer to `weight_query`.
constexpr size_t copied_bytes = 4 * 1024 * 1024;

}  // namespace plenum::room::limits
