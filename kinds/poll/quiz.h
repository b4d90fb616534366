// A quiz is a poll with `correct` options, which stay secret until it closes. In a room, its answers earn points.
#pragma once

#include "kinds/poll/forms/form.h"
#include "kinds/poll/life.h"

namespace plenum::poll {

inline bool is_quiz(const Value& poll) { return !poll["correct"].is_null(); }

Fields quiz_fields();
// What a quiz implies. `poll` is `current` with `given` on top.
void add_quiz_defaults(const Header& header, const Value& current, const Value& given, Value& poll);
Refusal check_quiz(const Value& poll);
Refusal check_quiz_edit(const Value& current, const Value& given);
// A quiz's clock runs while it is shown. Hiding it stops the clock, and sets it back unless someone has answered.
void keep_quiz_time(Value& poll, Life life, bool has_answers, int64_t now_ms);
// Tells a quiz's room how far it has come. Repeating it changes nothing.
void report_quiz(World& world, const Item& item);

// Packs [room, player], from the ballot's `room` and `voter`.
void pack_player(Validation& validation, std::string_view room, View relayed_name);
Refusal check_player(const Item& item, View player);
void score_ballot(Write& write, const Pseudonym& player, bool is_right, LogIndex index);

// Answers `answer_query`.
Value standing_answer(const Query& query);

}  // namespace plenum::poll
