#include "kinds/poll/quiz.h"

#include <algorithm>

#include "common/clock.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/life.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/sight.h"
#include "kinds/poll/voting.h"
#include "kinds/scores.h"

namespace plenum::poll {
namespace {

constexpr int64_t full_points = 1000;
// With a timer, this part of the points is for speed.
constexpr int64_t speed_points = 500;

Error no_quiz() {
  std::string kinds;
  for (const Form& form : all_forms()) {
    if (form.can_be_quiz) kinds.append(kinds.empty() ? "" : " or ").append(form.name);
  }
  return refused<Code::invalid_input, "noQuizForm", "correct is only for polls whose kind is {kinds}.">(kinds);
}

int64_t points_at(const Value& quiz, int64_t now_ms) {
  const int64_t timer_ms = quiz["timerSeconds"].integer() * 1000;
  if (timer_ms == 0) return full_points;
  const int64_t started_ms = parse_time(quiz["startedAt"].text()).value_or(now_ms);
  return full_points - speed_points * std::clamp<int64_t>(now_ms - started_ms, 0, timer_ms) / timer_ms;
}

}  // namespace

Fields quiz_fields() {
  using namespace shape;
  constexpr Traits traits = is::clearable | is::copied | is::frozen;
  return {{"correct", list(integer(0, most_options - 1), 1, most_options).distinct(), traits | is::secret,
           "the right options, which make it a quiz"},
          {"timerSeconds", integer(least_timer_seconds, most_timer_seconds), traits,
           "for a quiz: it closes this long after it is shown"},
          {"quiz", flag(), is::served, "it has `correct`"},
          {"room", string(), is::served, "of a quiz: the room that scores it"},
          {"startedAt", time(), is::served, "of a quiz: when its clock began to run"}};
}

void add_quiz_defaults(const Header& header, const Value& current, const Value& given, Value& poll) {
  if (is_quiz(poll) && !is_quiz(current)) {
    poll.set("quiz", true).erase("revealed");
    if (!header.room.empty()) poll.set("room", header.room);
    if (given["results"].is_null()) poll.set("results", "afterClose");
    if (given["changeable"].is_null()) poll.set("changeable", false);
  } else if (!is_quiz(poll) && is_quiz(current)) {
    for (const char* field : {"quiz", "room", "startedAt"}) poll.erase(field);
    if (given["timerSeconds"].is_null()) poll.erase("timerSeconds");
  }
  if (poll["timerSeconds"] != current["timerSeconds"] && !current["closed"].flag()) {
    poll.erase("startedAt");
    poll.erase("_usedMs");
    if (given["closesAt"].is_null()) poll.erase("closesAt");
  }
}

Refusal check_quiz(const Value& poll) {
  if (!is_quiz(poll)) {
    if (poll["timerSeconds"].is_null()) return {};
    return refused<Code::invalid_input, "timerNeedsQuiz",
                   "timerSeconds is only for quizzes, which have correct. Other polls take closesAt.">();
  }
  if (!form_of(poll).can_be_quiz) return no_quiz();
  if (Refusal refusal = question_of(poll)->check_correct()) return refusal;
  if (poll["public"].flag()) return refused<Code::invalid_input, "publicIsLive", "A quiz cannot be public.">();
  if (poll["results"].text() != "afterClose" || (poll["revealed"].flag() && !poll["closed"].flag())) {
    return refused<Code::invalid_input, "quizResults", "A quiz's results is afterClose. Close it to reveal them.">();
  }
  return {};
}

Refusal check_quiz_edit(const Value& current, const Value& given) {
  if (is_quiz(current) && given["revealed"] == Value(false))
    return refused<Code::invalid_input, "quizResults", "A quiz's results can't be hidden.">();
  return is_quiz(current) && current["closed"].flag() ? check_frozen(quiz_fields(), current, given) : Refusal();
}

void keep_quiz_time(Value& poll, Life life, bool has_answers, int64_t now_ms) {
  if (!is_quiz(poll) || Rules(poll).closed_at(now_ms)) return;
  const int64_t timer_ms = poll["timerSeconds"].integer() * 1000;
  const auto started_ms = parse_time(poll["startedAt"].text());
  if (life == Life::running && !started_ms) {
    const int64_t start_ms = now_ms - poll["_usedMs"].integer();
    poll.set("startedAt", format_time(start_ms)).erase("_usedMs");
    if (timer_ms > 0) poll.set("closesAt", format_time(start_ms + timer_ms));
  } else if (life == Life::prepared && started_ms) {
    poll.erase("startedAt");
    if (has_answers) poll.set("_usedMs", now_ms - *started_ms);
    if (timer_ms > 0) poll.erase("closesAt");
  }
}

void report_quiz(World& world, const Item& item) {
  const Value& poll = item.fields();
  Item* room = is_quiz(poll) ? world.find(item.header().room) : nullptr;
  if (room == nullptr) return;
  record_quiz(*room, !item.header().is_hidden);
  if (results_are_public(poll)) record_closing(*room, item.id());
}

void pack_player(Validation& validation, std::string_view room, View relayed_name) {
  const Pseudonym player = relayed_name.is_null() ? player_of(validation.secret, room, validation.voter)
                                                  : relayed_player(validation.secret, room, relayed_name.text());
  validation.out.array(2).text(room).bytes(player.view());
}

Refusal check_player(const Item& item, View player) {
  const std::string_view room = item.fields()["room"].text();
  if (player.at(0).text() == room) return {};
  if (room.empty()) return refused<Code::invalid_input, "wrongRoom", "room is only for a quiz in a room.">();
  return refused<Code::invalid_input, "wrongRoom",
                 "This quiz is scored in a room, so a ballot needs \"room\": \"{room}\".">(room);
}

void score_ballot(Write& write, const Pseudonym& player, bool is_right, LogIndex index) {
  const Value& quiz = write.item.fields();
  const int64_t points = is_right ? points_at(quiz, write.now_ms) : 0;
  if (Item* room = write.world.find(quiz["room"].text())) {
    record_answer(*room, {player, write.item.id(), index, points});
  }
}

Value standing_answer(const Query& query) {
  const Item& item = query.item;
  const auto index = static_cast<LogIndex>(query.arguments["index"].natural());
  Document document;
  const Ballot ballot = Ballot::from_entry(document.unpack(item.entry(index).packed));
  const bool may_be_replaced = item.fields()["changeable"].flag();
  if (may_be_replaced && current_ballot(item, Pseudonym::from(ballot.voter)) != index) return Value::object();
  return Value::object({{"answer", question_of(item.fields())->spell(ballot.content, "; ")}});
}

}  // namespace plenum::poll
