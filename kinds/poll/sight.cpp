#include "kinds/poll/sight.h"

#include "kinds/poll/moderation.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {
namespace {

// The host knows who got each invite, so watching the count move could show how they voted.
bool is_sealed(const Value& poll) {
  return poll["results"].text() == "afterClose" && poll["voting"].text() == "invite" && !poll["closed"].flag();
}

bool sees_results(const Value& poll, const Reader& reader) {
  const std::string_view results = poll["results"].text();
  if (results == "live" || reader.sees_all) return true;
  if (reader.is_host()) return !is_sealed(poll);
  if (results == "hidden") return false;
  return poll["closed"].flag() || (results == "afterVote" && reader.took_part);
}

}  // namespace

Sight sight_of_node(const Value& poll, std::string_view part, const Reader& reader) {
  if (part.empty()) return is_quiz(poll) && !poll["closed"].flag() && !reader.is_host() ? question_sight : full_sight;
  if (part == tally_part) return sees_results(poll, reader) ? full_sight : turnout_sight;
  return part == review_part && reader.moderates() && !is_sealed(poll) ? full_sight : no_sight;
}

Refusal check_sees_results(const Item& item, const Reader& reader) {
  if (sees_results(item.fields(), reader)) return {};
  const std::string_view results = item.fields()["results"].text();
  if (results == "hidden") return Error{Code::forbidden, "This poll's results are hidden: only its host sees them."};
  return Error{Code::forbidden, results == "afterVote" ? "This poll's results are withheld until you have voted."
                                                       : "This poll's results are withheld until it closes."};
}

Refusal check_sees_ballots(const Item& item, const Reader& reader) {
  if (auto refusal = check_sees_results(item, reader)) return refusal;
  if (reader.is_host() || !withholds_words(item)) return {};
  return Error{Code::forbidden, "While a word is held or hidden, only the host gets this poll's ballots."};
}

}  // namespace plenum::poll
