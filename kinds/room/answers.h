// The room's side of its quizzes. Each answer is an entry of the room's log, written with its ballot, and closing a
// quiz changes one field. So closing costs storage the same however many answered, and the tabulator can score a room
// from the room alone.
#pragma once

#include <memory>
#include <string_view>

#include "kinds/read.h"

namespace plenum::room {

// What was chosen stays in the quiz's own log, and goes when the quiz is deleted.
struct Answer {
  Pseudonym player;
  std::string_view quiz;
  LogIndex ballot = 0;
  int64_t points = 0;  // 0 if it is wrong
};

Answer read_answer(View entry);

void record_quiz(Item& room, bool is_shown);
// It replaces the player's earlier answer to that quiz.
void record_answer(Item& room, const Answer& answer);
// The quiz's answer is out.
void record_closing(Item& room, std::string_view quiz);
void forget_quiz(Item& room, std::string_view item);

// The query "answers", with the argument "from": {"title", "csv"}, and "next" unless they are the last.
Result<Value> answers_page(const Query& query);
void serve_answers(const ExchangePointer& exchange);

}  // namespace plenum::room
