#include "kinds/poll/quiz.h"

#include <algorithm>
#include <set>

#include "common/clock.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/life.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/sight.h"
#include "kinds/poll/voting.h"
#include "kinds/room/answers.h"
#include "kinds/room/nicknames.h"

namespace plenum::poll {
namespace {

constexpr int64_t full_points = 1000;
// With a timer, this part of the points is for speed.
constexpr int64_t speed_points = 500;

bool changes(const Value& current, const Value& given, std::string_view setting) {
  return std::ranges::any_of(given.members(), [&](const Value::Member& member) {
    return member.key == setting && member.value != current[setting];
  });
}

// The choice of a `multiple` ballot is sorted, as `correct` is.
bool is_right(const Value& quiz, std::string_view choice) {
  const auto& correct = quiz["correct"].items();
  const auto same = [](const Value& option, char byte) { return option.natural() == option_in(byte); };
  if (quiz["kind"].text() == "multiple") return std::ranges::equal(correct, choice, same);
  return std::ranges::any_of(correct, [&](const Value& option) { return same(option, choice.front()); });
}

int64_t points_at(const Value& quiz, int64_t now_ms) {
  const int64_t timer_ms = quiz["timerSeconds"].integer() * 1000;
  if (timer_ms == 0) return full_points;
  const int64_t started_ms = parse_time(quiz["startedAt"].text()).value_or(now_ms);
  return full_points - speed_points * std::clamp<int64_t>(now_ms - started_ms, 0, timer_ms) / timer_ms;
}

}  // namespace

void read_quiz_settings(Input& input, Value& settings) {
  if (const View given = input.list("correct", 1, most_options); !given.is_null()) {
    std::set<int64_t> correct;
    for (const View option : given.items()) {
      correct.insert(input.integer_in(option, "Each option in correct", 0, most_options - 1).value_or(0));
    }
    if (correct.size() < given.size()) input.refuse("correct may name each option once.");
    settings.set("correct", Value::array_of(correct));
  }
  set_if(settings, "timerSeconds", input.integer("timerSeconds", least_timer_seconds, most_timer_seconds));
  for (const char* setting : {"correct", "timerSeconds"}) {
    if (input.cleared(setting)) settings.set(setting, nullptr);
  }
}

void add_quiz_defaults(const Value& current, const Value& given, Value& poll) {
  if (is_quiz(poll) && !is_quiz(current)) {
    poll.set("quiz", true).erase("revealed");
    if (!poll["_room"].is_null()) poll.set("room", Value(poll["_room"]));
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
  const Rules rules(poll);
  const Value& correct = poll["correct"];
  if (rules.form != Form::single && rules.form != Form::multiple) {
    return refused<Code::invalid_input, "noQuizForm", "correct is only for polls whose kind is single or multiple.">();
  }
  if (correct.items().back().natural() >= rules.option_count) {
    return refused<Code::invalid_input, "noSuchAnswer", "correct must name options from 0 to {most}.">(
        rules.option_count - 1);
  }
  if (rules.form == Form::multiple && (correct.size() < rules.least_choices || correct.size() > rules.most_choices)) {
    return refused<Code::invalid_input, "nobodyRight",
                   "correct must name from minChoices to maxChoices options, or nobody could be right.">();
  }
  if (rules.is_public) return refused<Code::invalid_input, "publicIsLive", "A quiz cannot be public.">();
  if (poll["results"].text() != "afterClose" || (poll["revealed"].flag() && !rules.closed)) {
    return refused<Code::invalid_input, "quizResults", "A quiz's results is afterClose. Close it to reveal them.">();
  }
  return {};
}

Refusal check_quiz_edit(const Value& current, const Value& given, bool has_answers) {
  if (is_quiz(current) && given["revealed"] == Value(false))
    return refused<Code::invalid_input, "quizResults", "A quiz's results can't be hidden.">();
  const bool is_over = is_quiz(current) && current["closed"].flag();
  for (const std::string setting : {"correct", "timerSeconds"}) {
    if (!changes(current, given, setting) || !(has_answers || is_over)) continue;
    return refused<Code::conflict, "frozen",
                   "{setting} can't change once the poll has a ballot, or the quiz has closed.">(setting);
  }
  return {};
}

void keep_quiz_time(Value& poll, bool has_answers, int64_t now_ms) {
  if (!is_quiz(poll) || Rules(poll).closed_at(now_ms)) return;
  const int64_t timer_ms = poll["timerSeconds"].integer() * 1000;
  const auto started_ms = parse_time(poll["startedAt"].text());
  if (life_of(poll) == Life::running && !started_ms) {
    const int64_t start_ms = now_ms - poll["_usedMs"].integer();
    poll.set("startedAt", format_time(start_ms)).erase("_usedMs");
    if (timer_ms > 0) poll.set("closesAt", format_time(start_ms + timer_ms));
  } else if (life_of(poll) == Life::prepared && started_ms) {
    poll.erase("startedAt");
    if (has_answers) poll.set("_usedMs", now_ms - *started_ms);
    if (timer_ms > 0) poll.erase("closesAt");
  }
}

void report_quiz(World& world, const Item& item) {
  const Value& poll = item.fields();
  Item* room = is_quiz(poll) ? world.find(poll["_room"].text()) : nullptr;
  if (room == nullptr) return;
  room::record_quiz(*room, !poll["_hidden"].flag());
  if (results_are_public(poll)) room::record_closing(*room, item.id());
}

void pack_player(Validation& validation, View room, View relayed_name) {
  Input& input = validation.input;
  const std::string id = input.text_in(room, "room", {.most_characters = item_id_size}).value_or("");
  Pseudonym player = room::player_of(validation.secret, id, validation.voter);
  if (!relayed_name.is_null()) {
    const auto name = input.text_in(relayed_name, "voter", {.most_characters = relayed_name_characters});
    player = room::relayed_player(validation.secret, id, name.value_or(""));
  }
  validation.out.array(2).text(id).bytes(player.view());
}

Refusal check_player(const Item& item, View player) {
  const std::string_view room = item.fields()["room"].text();
  if (player.at(0).text() == room) return {};
  if (room.empty()) return refused<Code::invalid_input, "wrongRoom", "room is only for a quiz in a room.">();
  return refused<Code::invalid_input, "wrongRoom",
                 "This quiz is scored in a room, so a ballot needs \"room\": \"{room}\".">(room);
}

void score_ballot(Write& write, const Pseudonym& player, std::string_view choice, LogIndex index) {
  const Value& quiz = write.item.fields();
  const int64_t points = is_right(quiz, choice) ? points_at(quiz, write.now_ms) : 0;
  if (Item* room = write.world.find(quiz["room"].text())) {
    room::record_answer(*room, {player, write.item.id(), index, points});
  }
}

std::optional<std::string> standing_answer(const Item& item, LogIndex index) {
  Document document;
  const Ballot ballot = Ballot::from_entry(document.unpack(item.entry(index).packed));
  const bool may_be_replaced = item.fields()["changeable"].flag();
  if (may_be_replaced && current_ballot(item, Pseudonym::from(ballot.voter)) != index) return std::nullopt;
  std::string chosen;
  for (const char byte : ballot.content) {
    chosen.append(chosen.empty() ? "" : "; ").append(item.fields()["options"].at(option_in(byte)).text());
  }
  return chosen;
}

}  // namespace plenum::poll
