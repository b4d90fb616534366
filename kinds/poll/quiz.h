// A quiz is a poll with `correct` options, which stay secret until it closes. In a room, its answers earn points.
#pragma once

#include <optional>
#include <string>

#include "kinds/write.h"

namespace plenum::poll {

inline bool is_quiz(const Value& poll) { return !poll["correct"].is_null(); }

void read_quiz_settings(Input& input, Value& settings);
// What a quiz implies. `poll` is `current` with `given` on top.
void add_quiz_defaults(const Value& current, const Value& given, Value& poll);
Refusal check_quiz(const Value& poll);
Refusal check_quiz_edit(const Value& current, const Value& given, bool has_answers);
// A quiz's clock runs while it is shown. Hiding it stops the clock, and sets it back unless someone has answered.
void keep_quiz_time(Value& poll, bool has_answers, int64_t now_ms);
// Tells a quiz's room how far it has come. Repeating it changes nothing.
void report_quiz(World& world, const Item& item);

// Packs [room, player], from the ballot's `room` and `voter`.
void pack_player(Validation& validation, View room, View relayed_name);
Refusal check_player(const Item& item, View player);
void score_ballot(Write& write, const Pseudonym& player, std::string_view choice, LogIndex index);

// The options that the ballot chose, as text, unless its voter has replaced it.
std::optional<std::string> standing_answer(const Item& item, LogIndex index);

}  // namespace plenum::poll
