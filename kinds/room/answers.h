// answers.csv: each player's answers to a room's closed quizzes.
#pragma once

#include "kinds/read.h"

namespace plenum::room {

// The query "answers", with the argument "from": {"title", "csv"}, and "next" unless they are the last.
Result<Value> answers_page(const Query& query);
ReadRoute answers_route();

}  // namespace plenum::room
