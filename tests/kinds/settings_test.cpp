// Which settings and ballots are refused, and what follows from the fields' declarations, for every kind.
#include "kinds/settings.h"

#include "kinds/registry.h"
#include "tests/support/catch.h"
#include "tests/support/rules.h"

namespace plenum {
namespace {

using Catch::Matchers::Matches;
using Table = std::vector<std::pair<std::string, std::string>>;

std::string repeated(std::string_view text, int count, std::string_view separator = "") {
  std::string all(text);
  while (--count > 0) all.append(separator).append(text);
  return all;
}

Value with(Value body, std::string_view changes) {
  body.patch(json(changes));
  return body;
}

void check_table(const Table& table, const std::function<Value(const std::string& row)>& send) {
  for (const auto& [row, expected] : table) {
    INFO(row.substr(0, 100));
    CHECK_THAT(outcome_of(send(row)), Matches(expected + ".*"));
  }
}

const Value lunch = json(R"({"title": "Lunch?", "options": ["Soup", "Salad"]})");

TEST_CASE("a poll's settings that make no sense are refused with their cause") {
  Rulebook rules;
  check_table(
      {
          {R"({"options": ["Tea", "x", "Tea "]})", R"(sameOptions: options\[0\] "Tea" and options\[2\] "Tea ")"},
          {R"({"options": ["Caf\u00e9", "Cafe\u0301"]})", "sameOptions"},
          {R"({"options": ["A"]})", "optionCount.*2 to 100"},
          {R"({"options": null})", "optionCount"},
          {R"({"options": [)" + repeated(R"("x")", 101, ",") + "]}", "optionCount"},
          {R"({"options": ["A", " "]})", R"(textEmpty: options\[1\])"},
          {R"({"options": ["A", ")" + repeated("😜", 201) + R"("]})", "textTooLong.*200 characters"},
          {R"({"options": ["A", ")" + repeated("😜", 200) + R"("]})", "accepted"},
          {R"({"title": null})", "required: title is required"},
          {R"({"kind": "several"})", "notOneOf.*single, multiple"},
          {R"({"kind": "words"})", "noOptions"},
          {R"({"kind": "multiple", "maxChoices": 3})", "choiceLimits"},
          {R"({"kind": "multiple", "minChoices": 2, "maxChoices": 1})", "choiceLimits"},
          {R"({"kind": "multiple", "maxChoices": 2.0})", "accepted"},
          {R"({"maxChoices": 2})", "notForThisKind.*multiple"},
          {R"({"method": "irv"})", "notForThisKind.*ranked"},
          {R"({"approval": true})", "notForThisKind.*words"},
          {R"({"approval": false})", "accepted"},
          {R"({"closed": true})", "unknownField"},
          {R"({"counting": 2})", "unknownField"},
          {R"({"closesAt": "2027-06-01T18:00:00"})", "badTime.*offset"},
          {R"({"public": true, "results": "hidden"})", "publicIsLive"},
          {R"({"public": true, "voting": "invite", "results": "live"})", "publicIsLive"},
          {R"({"correct": [2]})", "noSuchAnswer.*0 to 1"},
          {R"({"correct": []})", "listLength: correct"},
          {R"({"correct": [1, 1]})", "listedTwice"},
          {R"({"correct": [0], "kind": "ranked"})", "noQuizForm.*single or multiple"},
          {R"({"correct": [1, 0], "kind": "multiple", "maxChoices": 1})", "nobodyRight"},
          {R"({"correct": [0], "results": "live"})", "quizResults.*afterClose"},
          {R"({"timerSeconds": 20})", "timerNeedsQuiz"},
          {R"({"correct": [0], "timerSeconds": 1})", "outOfRange.*5 to 3600"},
      },
      [&](const std::string& row) { return rules.put("POST", "/api/polls", with(lunch, row)); });
}

TEST_CASE("a canvas's and a board's settings that make no sense are refused with their cause") {
  Rulebook rules;
  const Value titled = json(R"({"title": "T"})");
  check_table(
      {
          {R"({"width": 4097})", "outOfRange: width.*1 to 4096"},
          {R"({"height": 0})", "outOfRange: height"},
          {R"({"cooldownSeconds": -1})", "numberOutOfRange: cooldownSeconds"},
          {R"({"cooldownSeconds": "5"})", "numberOutOfRange"},
          {R"({"cooldownSeconds": 0.5})", "accepted"},
          {R"({"palette": []})", "listLength: palette"},
          {R"({"palette": ["#ff0000", "#FF0000"]})", "listedTwice.*#FF0000 twice"},
          {R"({"palette": ["red"]})", "badColor.*six hexadecimal"},
      },
      [&](const std::string& row) { return rules.put("POST", "/api/canvases", with(titled, row)); });
  check_table({{R"({"public": true, "approval": true})", "publicQueue"},
               {R"({"slowModeSeconds": 86401})", "outOfRange"},
               {R"({"pinned": []})", "unknownField"}},
              [&](const std::string& row) { return rules.put("POST", "/api/boards", with(titled, row)); });
}

TEST_CASE("a bad ballot is refused with its cause, and does not count") {
  Rulebook rules;
  const Value poll = rules.put("POST", "/api/polls",
                               with(lunch, R"({"options": ["A", "B", "C"], "kind": "multiple", "maxChoices": 2})"));
  const auto vote = [&](const std::string& ballot) {
    return rules.put("POST", "/api/polls/" + std::string(poll["id"].text()) + "/votes", json(ballot));
  };
  check_table(
      {
          {R"({"choice": []})", "choiceCount.*1 to 2 .* names 0"},
          {R"({"choice": [0, 0]})", "optionTwice"},
          {R"({"choice": [3]})", "noSuchOption.*0 to 2"},
          {R"({"choice": [-1]})", "outOfRange"},
          {R"({"choice": [0, 1, 2]})", "choiceCount.*names 3"},
          {R"({"choice": [0.5]})", "outOfRange"},
          {R"({"choice": [256]})", "outOfRange"},
          {R"({"choice": ["0"]})", "outOfRange"},
          {R"({"choice": 0})", "wrongType.*list"},
          {R"({"choice": [)" + repeated("0", 101, ",") + "]}", "wrongType.*at most 100"},
          {"{}", "noAnswer"},
          {R"({"choice": [0], "text": "Soup"})", "noAnswer"},
          {R"({"text": "Soup"})", "wrongBallot.*takes choice"},
          {R"({"choice": [0], "weight": 2})", "unknownField.*weight"},
          {R"({"chioce": [0], "wording": "1"})", "unknownField.*chioce"},
          {R"({"choice": [0], "invite": "x"})", "noInvites"},
      },
      vote);
  CHECK(vote(R"({"choice": [1]})")["index"] == Value(0));
}

TEST_CASE("a room's copy takes every setting that is declared as copied, and no other") {
  Rulebook rules;
  const Value room = rules.put(
      "POST", "/api/rooms",
      json(
          R"({"title": "R", "approval": true, "maxVotersPerAddress": 9, "public": true, "simulated": true, "newVoters": false})"));
  const std::string path = "/api/rooms/" + std::string(room["id"].text());
  std::vector<Value> originals{rules.node(std::string(room["id"].text()))};
  for (
      const char* settings :
      {R"({"type": "poll", "options": ["A", "B", "C"], "kind": "multiple", "minChoices": 2, "maxChoices": 2, "correct": [2, 0], "timerSeconds": 9, "changeable": true})",
       R"({"type": "poll", "options": ["A", "B"], "kind": "ranked", "method": "schulze", "voting": "address", "results": "hidden", "closesAt": "2999-01-01T00:00:00Z"})",
       R"({"type": "poll", "kind": "words", "approval": true, "changeable": false, "newVoters": false})",
       R"({"type": "board", "approval": true, "locked": true, "slowModeSeconds": 7})",
       R"({"type": "canvas", "width": 3, "height": 4, "cooldownSeconds": 0.5, "palette": ["#abcdef"], "closed": true})"}) {
    const Value added =
        rules.put("POST", path + "/items", with(json(settings), R"({"title": "T", "maxVotersPerAddress": 3})"),
                  room["hostKey"].text());
    REQUIRE(outcome_of(added) == "accepted");
    originals.push_back(rules.node(std::string(added["id"].text()), room["hostKey"].text()));
  }
  const Value copy = rules.put("POST", path + "/copies", {}, room["hostKey"].text());
  const auto node = [&](std::string_view id) { return rules.node(std::string(id), copy["hostKey"].text()); };
  std::vector<Value> copies{node(copy["id"].text())};
  const Value console = node(std::string(copy["id"].text()) + "/console");
  for (const Value& slot : console["items"].items()) copies.push_back(node(slot["id"].text()));
  REQUIRE(copies.size() == originals.size());
  for (size_t place = 0; place < copies.size(); ++place) {
    for (const Field& field : kind_named(copies[place]["type"].text())->declared.fields) {
      if (field.has(is::served)) continue;
      INFO(place << ' ' << field.name);
      const Value fresh = field.has(is::implied) ? Value() : field.initial;
      CHECK(to_json(copies[place][field.name]) ==
            to_json(field.has(is::copied) ? originals[place][field.name] : fresh));
    }
  }
}

TEST_CASE("every setting that a signature covers is frozen, or is the server's own") {
  for (const Kind* kind : all_kinds()) {
    for (const Field& field : kind->declared.fields) {
      INFO(field.name);
      CHECK((!field.has(is::sworn) || field.has(is::frozen | is::served)));
    }
  }
}

TEST_CASE("two kinds can't share the prefix of their ids") {
  std::vector<const Kind*> kinds(all_kinds().begin(), all_kinds().end());
  CHECK(have_distinct_prefixes(kinds));
  const Kind picture({"picture", 'p'});
  kinds.push_back(&picture);
  CHECK_FALSE(have_distinct_prefixes(kinds));
}

}  // namespace
}  // namespace plenum
