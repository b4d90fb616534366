#include "kinds/poll/sight.h"

#include "kinds/poll/life.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {
namespace {

bool rewards_voting(const Value& poll) { return poll["revealed"].is_null() && poll["results"].text() == "afterVote"; }

bool sees_results(const Value& poll, const Reader& reader) {
  if (reader.sees_all || results_are_public(poll)) return true;
  return reader.is_host() ? !is_sealed(poll) : reader.took_part && rewards_voting(poll);
}

// An earlier round's answer is also the answer to the round that replaced it.
bool withholds_answer(const Header& header, const Value& poll) {
  return is_quiz(poll) && !(life_of(header, poll) == Life::closed && results_are_public(poll));
}

}  // namespace

bool results_are_public(const Value& poll) {
  if (const Value& revealed = poll["revealed"]; !revealed.is_null()) return revealed.flag();
  const std::string_view results = poll["results"].text();
  return results == "live" || (poll["closed"].flag() && results != "hidden");
}

bool is_sealed(const Value& poll) {
  const std::string_view results = poll["results"].text();
  return electorate_of(poll).has_roll() && !poll["closed"].flag() && !poll["revealed"].flag() &&
         (results == "afterClose" || results == "hidden");
}

Sight sight_of_node(const NodeState& node, const Reader& reader) {
  const Value& poll = node.item;
  const std::string_view part = node.part;
  if (part.empty()) return withholds_answer(node.header, poll) && !reader.is_host() ? question_sight : full_sight;
  if (part == tally_part) return sees_results(poll, reader) ? full_sight : turnout_sight;
  return part == review_part && reader.moderates() && !is_sealed(poll) ? full_sight : no_sight;
}

Refusal check_sees_results(const Item& item, const Reader& reader) {
  const Value& poll = item.fields();
  if (sees_results(poll, reader)) return {};
  const bool awaits_close = is_sealed(poll) || (poll["revealed"].is_null() && poll["results"].text() == "afterClose");
  return refused<Code::forbidden, "resultsWithheld", "This poll's results are {how}.">(
      rewards_voting(poll) ? "withheld until you have voted"
      : awaits_close       ? "withheld until it closes"
                           : "hidden: only its host sees them");
}

Refusal check_sees_ballots(const Item& item, const Reader& reader) {
  if (auto refusal = check_sees_results(item, reader)) return refusal;
  if (reader.is_host() || !withholds_words(item)) return {};
  return refused<Code::forbidden, "wordsWithheld",
                 "While a word is held or hidden, only the host gets this poll's ballots.">();
}

}  // namespace plenum::poll
