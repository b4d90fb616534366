// What a quiz tells its room. Each answer is an entry of the room's log, written with its ballot, and closing a quiz
// changes one field. So closing costs storage the same however many answered, and the tabulator can score a room from
// the room alone.
#pragma once

#include <string_view>

#include "kinds/item.h"
#include "kinds/schema/shape.h"

namespace plenum {

// A room's node with a field for each quiz whose answer is out, named by its id. No client reads it.
constexpr std::string_view closed_part = "/closed";
// A quiz's query, with {"index"}: {"answer"}, that ballot in words, unless its voter has replaced it.
constexpr std::string_view answer_query = "_answer";

// A player is a voter as a room knows them.
Pseudonym player_of(const Secret& secret, std::string_view room, const VoterId& voter);
Pseudonym relayed_player(const Secret& secret, std::string_view room, std::string_view name);
// What a host calls someone whose ballots they relay.
Field relayed_name_field();

// What was chosen stays in the quiz's own log, and goes when the quiz is deleted.
struct Answer {
  static Answer from(View entry);

  Pseudonym player;
  std::string_view quiz;
  LogIndex ballot = 0;
  int64_t points = 0;  // 0 if it is wrong
};

void record_quiz(Item& room, bool is_shown);
// It replaces the player's earlier answer to that quiz.
void record_answer(Item& room, const Answer& answer);
// The quiz's answer is out.
void record_closing(Item& room, std::string_view quiz);
void forget_quiz(Item& room, std::string_view item);

}  // namespace plenum
