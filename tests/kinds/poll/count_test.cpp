#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "kinds/poll/statement.h"
#include "tests/kinds/poll/tabulated.h"
#include "tests/support/catch.h"
#include "tests/support/generators.h"

namespace plenum::poll {
namespace {

using Choice = std::vector<int>;
using Ballots = std::map<int, Choice>;  // by voter
using Table = std::vector<std::vector<int>>;

Choice any_choice(int option_count, int most) {
  Choice choice(static_cast<size_t>(option_count));
  std::iota(choice.begin(), choice.end(), 0);
  for (int place = 1; place < option_count; ++place) std::swap(choice[place], choice[below(place + 1)]);
  choice.resize(below(most) + 1);
  return choice;
}

std::string json_of(const Table& table) {
  Value rows = Value::array();
  for (const auto& row : table) rows.push(Value::array_of(row));
  return to_json(rows);
}

// Every round from nothing. The last round's leader wins.
Table naive_rounds(const Ballots& ballots, int option_count) {
  Table rounds;
  std::vector<int> left(static_cast<size_t>(option_count));
  std::iota(left.begin(), left.end(), 0);
  while (true) {
    auto& counts = rounds.emplace_back(option_count);
    for (const auto& ballot : ballots) {
      const auto top = std::find_first_of(ballot.second.begin(), ballot.second.end(), left.begin(), left.end());
      if (top != ballot.second.end()) ++counts[*top];
    }
    if (2 * *std::max_element(counts.begin(), counts.end()) > std::accumulate(counts.begin(), counts.end(), 0)) break;
    const auto history = [&](int option) {
      std::vector<int> latest_first;
      for (auto round = rounds.rbegin(); round != rounds.rend(); ++round) latest_first.push_back((*round)[option]);
      latest_first.push_back(-option);
      return latest_first;
    };
    left.erase(std::min_element(left.begin(), left.end(), [&](int a, int b) { return history(a) < history(b); }));
  }
  return rounds;
}

Table naive_pairwise(const Ballots& ballots, int option_count) {
  Table pairwise(option_count, std::vector<int>(option_count));
  for (const auto& ballot : ballots) {
    const auto place = [&](int option) { return std::find(ballot.second.begin(), ballot.second.end(), option); };
    for (int i = 0; i < option_count; ++i) {
      for (int j = 0; j < option_count; ++j) pairwise[i][j] += place(i) < place(j) ? 1 : 0;
    }
  }
  return pairwise;
}

// By trying every path that visits no option twice.
int naive_strength(const Table& pairwise, int from, int to, unsigned visited = 0) {
  int best = 0;
  for (int next = 0; next < static_cast<int>(pairwise.size()); ++next) {
    if ((visited >> next & 1) != 0 || pairwise[from][next] <= pairwise[next][from]) continue;
    const int rest = next == to ? INT32_MAX : naive_strength(pairwise, next, to, visited | 1U << from);
    best = std::max(best, std::min(pairwise[from][next], rest));
  }
  return best;
}

int naive_schulze_winner(const Table& pairwise) {
  for (int option = 0;; ++option) {
    bool beaten = false;
    for (int rival = 0; rival < static_cast<int>(pairwise.size()); ++rival) {
      beaten = beaten || naive_strength(pairwise, rival, option) > naive_strength(pairwise, option, rival);
    }
    if (!beaten) return option;
  }
}

Value ranked_tally(const std::string& method, size_t option_count, const std::vector<std::pair<int, Choice>>& bundles) {
  Tabulated poll(R"({"kind": "ranked", "method": ")" + method + "\"}", option_count);
  int voter = 0;
  for (const auto& [weight, ranking] : bundles) {
    for (int copy = 0; copy < weight; ++copy) poll.choose(voter++, ranking);
  }
  return poll.published();
}

TEST_CASE("after any mix of new and changed ballots, counts equal a naive recount") {
  CHECK(rc::check([] {
    const int option_count = 2 + below(6);
    const bool multiple = below(2) == 1;
    Tabulated poll(multiple ? R"({"kind": "multiple"})" : "{}", option_count);
    Ballots ballots;
    for (int step = below(60); step > 0; --step) {
      const int voter = below(15);
      poll.choose(voter, ballots[voter] = any_choice(option_count, multiple ? option_count : 1), voter % 3 == 0);
    }
    std::vector<int> counts(option_count);
    int relayed = 0;
    for (const auto& ballot : ballots) {
      for (const int option : ballot.second) ++counts[option];
      relayed += ballot.first % 3 == 0 ? 1 : 0;
    }
    const Value tally = poll.published();
    RC_ASSERT(to_json(tally["counts"]) == to_json(Value::array_of(counts)));
    RC_ASSERT(tally["voters"].natural() == ballots.size());
    RC_ASSERT(tally["relayed"].integer() == relayed);
  }));
}

TEST_CASE("whenever it is published, a ranked tally equals a naive recount") {
  CHECK(rc::check([] {
    const int option_count = 2 + below(5);
    Tabulated poll(R"({"kind": "ranked", "method": "irv"})", option_count);
    Ballots ballots;
    for (int step = below(60); step >= 0; --step) {
      const int voter = below(20);
      poll.choose(voter, ballots[voter] = any_choice(option_count, option_count));
      if (step > 0 && below(3) > 0) continue;
      const Value tally = poll.published();
      const Table rounds = naive_rounds(ballots, option_count);
      const Table pairwise = naive_pairwise(ballots, option_count);
      const auto& last = rounds.back();
      RC_ASSERT(to_json(tally["irv"]["rounds"]) == json_of(rounds));
      RC_ASSERT(to_json(tally["counts"]) == to_json(Value::array_of(rounds.front())));
      RC_ASSERT(tally["winner"].integer() == std::max_element(last.begin(), last.end()) - last.begin());
      RC_ASSERT(to_json(tally["schulze"]["pairwise"]) == json_of(pairwise));
      RC_ASSERT(tally["schulze"]["winner"].integer() == naive_schulze_winner(pairwise));
    }
  }));
}

TEST_CASE("a runoff stays exact through many more changed ballots than it keeps apart") {
  Tabulated poll(R"({"kind": "ranked", "method": "irv"})", 6);
  Ballots ballots;
  std::minstd_rand random;
  Choice order{0, 1, 2, 3, 4, 5};
  for (int step = 1; step <= 10'000; ++step) {
    std::shuffle(order.begin(), order.end(), random);
    const int voter = step % 700;
    poll.choose(voter, ballots[voter] = Choice(order.begin(), order.begin() + 1 + step % 6));
    if (step % 1000 == 0) CHECK(to_json(poll.published()["irv"]["rounds"]) == json_of(naive_rounds(ballots, 6)));
  }
}

TEST_CASE("a runoff tie goes by the latest round that differs, then by list order, and is reported") {
  const Value tally = ranked_tally("irv", 4, {{5, {0}}, {2, {1}}, {3, {2}}, {1, {3, 1}}});
  CHECK(to_json(tally["irv"]) == R"({"winner":0,"rounds":[[5,2,3,1],[5,3,3,0],[5,0,3,0]],"eliminated":[3,1],)"
                                 R"("ties":[{"round":1,"options":[1,2],"by":"earlierRound"}]})");
  CHECK(
      to_json(ranked_tally("irv", 2, {{1, {1}}, {1, {0}}})["irv"]) ==
      R"({"winner":0,"rounds":[[1,1],[1,0]],"eliminated":[1],"ties":[{"round":0,"options":[0,1],"by":"listOrder"}]})");
}

TEST_CASE("Schulze drops a cycle's weakest defeat, and reports a perfect cycle as a tie") {
  const Value cycle = ranked_tally("schulze", 3, {{3, {0, 1, 2}}, {4, {1, 2, 0}}, {2, {2, 0, 1}}});
  CHECK(cycle["winner"] == Value(1));
  CHECK(cycle["irv"]["winner"] == Value(0));
  CHECK(to_json(cycle["schulze"]["tied"]) == "[]");
  const Value perfect = ranked_tally("schulze", 3, {{1, {0, 1, 2}}, {1, {1, 2, 0}}, {1, {2, 0, 1}}});
  CHECK(perfect["winner"] == Value(0));
  CHECK(to_json(perfect["schulze"]["tied"]) == "[0,1,2]");
}

TEST_CASE("a ranked poll without ballots has no winner") {
  const Value tally = ranked_tally("irv", 2, {});
  CHECK(tally["winner"].is_null());
  CHECK(to_json(tally["irv"]) == R"({"winner":null,"rounds":[],"eliminated":[],"ties":[]})");
  CHECK(tally["schulze"]["winner"].is_null());
}

TEST_CASE("a scale's steps are worth their labels if those are rising numbers, and otherwise their places") {
  const auto [options, mean, median] = GENERATE(table<std::string, double, double>({
      {R"(["Bad", "Fine", "Good"])", 1.75, 1.5},
      {R"(["-5", "0", "10"])", 0, -2.5},
      {R"(["3", "2", "1"])", 1.75, 1.5},
  }));
  Tabulated poll(R"({"kind": "scale", "options": )" + options + "}");
  int voter = 0;
  for (const int step : {0, 0, 1, 2}) poll.choose(voter++, {step});
  CHECK(poll.published()["mean"].number() == mean);
  CHECK(poll.published()["median"].number() == median);
}

TEST_CASE("after any mix of words and verdicts, the listed words equal a naive recount") {
  CHECK(rc::check([] {
    const std::vector<std::vector<std::string>> spellings{{"tea", "TEA", "\uFF34ea"},
                                                          {"Caf\u00E9", "CAF\u00C9"},
                                                          {"ice cream", "Ice  Cream"},
                                                          {"Stra\u00DFe", "STRASSE"}};
    Tabulated poll(R"({"kind": "words"})");
    std::map<int, int> ballots;
    std::map<int, std::string> first_spelling;
    std::vector<int> order;
    std::vector<bool> hidden(spellings.size());
    for (int step = below(50); step > 0; --step) {
      const int word = below(4);
      const std::string& text = spellings[word][below(static_cast<int>(spellings[word].size()))];
      if (below(4) == 0) {
        hidden[word] = !hidden[word];
        const Value verdict = Value::object({{"text", text}, {"state", "hidden"}});
        poll.change("-w" + std::to_string(word), hidden[word] ? verdict : Value());
        continue;
      }
      const int voter = below(10);
      ballots[voter] = word;
      if (first_spelling.emplace(word, text).second) order.push_back(word);
      poll.cast(voter, text);
    }
    std::map<int, int> counts;
    int withheld = 0;
    for (const auto& ballot : ballots) ++(hidden[ballot.second] ? withheld : counts[ballot.second]);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return counts[a] > counts[b]; });
    Value listed = Value::array();
    for (const int word : order) {
      if (counts[word] > 0) listed.push(Value::object({{"text", first_spelling[word]}, {"count", counts[word]}}));
    }
    RC_ASSERT(to_json(poll.published()["words"]) == to_json(listed));
    RC_ASSERT(poll.published()["withheld"].integer() == withheld);
    RC_ASSERT(poll.published("/review")["hiddenCount"].integer() == std::count(hidden.begin(), hidden.end(), true));
  }));
}

TEST_CASE("the signed JSON does not depend on the order of keys or the spelling of numbers") {
  CHECK(canonical_json(*from_json(R"({"b": [2.0, 1e-5, null], "a": {"z": "\u00e9\n", "y": true}})")) ==
        "{\"a\":{\"y\":true,\"z\":\"\u00e9\\n\"},\"b\":[2,0.00001,null]}");
}

}  // namespace
}  // namespace plenum::poll
