// What a tally concludes from its counts: a scale's averages, and ties.
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "kinds/poll/statement.h"
#include "tests/kinds/poll/tabulated.h"
#include "tests/support/catch.h"
#include "tests/support/generators.h"

namespace plenum::poll {
namespace {

TEST_CASE("a scale has a mean only by the numbers that its labels state") {
  struct Row {
    std::string labels;
    std::string averages;  // of one vote for the first step and two for the last
  };
  for (const Row& row : std::vector<Row>{
           {R"x(["0 (never)", "1", "9 (surely)"])x", R"({"mean":6,"median":9})"},
           {R"(["5", "4", "2"])", R"({"mean":3,"median":2})"},
           {R"(["−2: bad", "0", "+1 = good"])", R"({"mean":0,"median":1})"},
           {R"x(["Never (1)", "Often (4)"])x", R"({"mean":3,"median":4})"},
           {R"(["1 star", "4 stars"])", R"({"mean":3,"median":4})"},
           {R"(["0.5", "1.25", "2"])", R"({"mean":1.5,"median":2})"},
           {R"(["١", "٤"])", R"({"mean":3,"median":4})"},
           {R"(["Disagree", "Agree"])", "{}"},
           {R"(["1", "2", "Don't know"])", "{}"},
           {R"(["1", "2", "3 or more"])", "{}"},
           {R"(["0", "5", "10+"])", "{}"},
           {R"(["18-24", "25-34"])", "{}"},
           {R"(["30 min", "1 hour", "2 hours"])", "{}"},
           {R"(["1 day", "2 weeks", "3 months"])", "{}"},
           {R"(["1½", "2½"])", "{}"},
           {R"(["1,000", "2,000"])", "{}"},
           {R"(["1.000", "2.000"])", "{}"},
       }) {
    Tabulated poll(R"({"kind": "scale", "counting": 2, "options": )" + row.labels + '}');
    const int last = static_cast<int>(from_json(row.labels)->size()) - 1;
    for (const int voter : {0, 1, 2}) poll.choose(voter, {voter == 0 ? 0 : last});
    INFO(row.labels);
    CHECK(canonical_json(poll.published().only({"mean", "median"})) == row.averages);
  }
}

TEST_CASE("no fraction is signed") {
  Tabulated poll(R"({"kind": "scale", "counting": 2, "options": ["0", "1"]})");
  for (const int voter : {0, 1, 2}) poll.choose(voter, {voter % 2});
  const Value head = *from_json(poll.audit_file().front());
  REQUIRE(head["tally"]["mean"].type() == Type::real);
  const std::string statement = statement_of(head["poll"], head["tally"]);
  CHECK(statement.starts_with("plenum tally 2\n"));
  CHECK(statement.find('.') == std::string::npos);
}

TEST_CASE("a ranked poll is tied exactly when another order of its list has another winner") {
  CHECK(rc::check([] {
    const int option_count = 2 + below(4);
    const std::string settings = below(4) > 0 ? R"({"kind": "ranked", "counting": 2, "method": "irv"})"
                                              : R"({"kind": "ranked", "counting": 2, "method": "schulze"})";
    std::vector<int> order(static_cast<size_t>(option_count));
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::vector<int>> ballots(1 + below(9), order);
    for (auto& ballot : ballots) {
      for (int place = 1; place < option_count; ++place) std::swap(ballot[place], ballot[below(place + 1)]);
      ballot.resize(1 + below(option_count));
    }
    const auto tally_when_listed_as = [&](const std::vector<int>& places) {
      Tabulated poll(settings, places.size());
      for (size_t voter = 0; voter < ballots.size(); ++voter) {
        std::vector<int> choice;
        for (const int option : ballots[voter]) choice.push_back(places[option]);
        poll.choose(static_cast<int>(voter), choice);
      }
      return poll.published();
    };
    const Value stated = tally_when_listed_as(order)["tied"];
    std::set<int64_t> winners;
    do {
      winners.insert(std::ranges::find(order, tally_when_listed_as(order)["winner"].integer()) - order.begin());
    } while (std::ranges::next_permutation(order).found);
    RC_ASSERT(to_json(stated) == to_json(winners.size() > 1 ? Value::array_of(winners) : Value()));
  }));
}

}  // namespace
}  // namespace plenum::poll
