// The stated limits of polls. Past one, a request is refused with InvalidInput.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plenum::poll {

constexpr size_t least_options = 2;
constexpr size_t most_options = 100;  // an option's index is stored in one byte
constexpr size_t option_characters = 200;
constexpr size_t word_characters = 60;
constexpr int64_t least_timer_seconds = 5;
constexpr int64_t most_timer_seconds = 3600;
constexpr int64_t invites_per_request = 10'000;
constexpr int64_t invites_per_poll = 1'000'000;
constexpr int64_t codes_per_page = 1000;

// Lists of words are cut here.
constexpr size_t listed_words = 200;
// An export reads this many ballots at a time, so that storage is never long away from its writes.
constexpr uint32_t ballots_per_page = 2048;

}  // namespace plenum::poll
