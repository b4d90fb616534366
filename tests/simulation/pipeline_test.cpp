// PLENUM_SEED=N runs from that seed on, and PLENUM_SEEDS says how many.
#include "tests/simulation/pipeline.h"

#include <cstdlib>
#include <iostream>

#include "common/clock.h"
#include "common/encoding.h"
#include "common/json.h"
#include "tests/support/catch.h"

namespace plenum::simulation {
namespace {

constexpr int64_t step_ms = 5;
constexpr int64_t storm_ms = 60'000;
constexpr int64_t calm_ms = 40'000;
constexpr size_t voter_count = 24;
constexpr int64_t option_count = 4;
constexpr int64_t correct_option = 1;

struct Cast {
  size_t voter;
  int64_t option;
};

// What the voters and the host have been told about one poll, and what storage has published about it.
struct Poll {
  std::string id;
  Value host_key;
  bool is_quiz = false;
  std::map<int64_t, Cast> receipts;  // by index
  std::vector<Value> tallies;

  // Each voter's option after the first `size` ballots.
  std::map<size_t, int64_t> standing(int64_t size = INT64_MAX) const {
    std::map<size_t, int64_t> options;
    for (const auto& [index, cast] : receipts) {
      if (index < size) options[cast.voter] = cast.option;
    }
    return options;
  }
};

Value put(std::string_view method, const std::string& path, const Value& body, const Value& host_key = {}) {
  return Value::object({{"method", method}, {"path", path}, {"body", body}, {"hostKey", host_key}});
}

// An event in which each voter waits for one answer at a time, and repeats a write until its fate is known.
class Event {
 public:
  explicit Event(uint64_t seed) : network_(seed), pipeline_(network_, [this](const bus::Diff& diff) { note(diff); }) {}

  void run() {
    prepare();
    network_.set_stormy(true);
    for (size_t voter = 0; voter < voter_count; ++voter) vote(voter);
    for (size_t poll = 2; poll < polls_.size(); ++poll) {
      network_.after(storm_ms / 2 + network_.below(storm_ms / 2), [this, poll] { close(polls_[poll]); });
    }
    run_for(storm_ms);
    network_.set_stormy(false);
    run_for(calm_ms);
    REQUIRE(unanswered_ == 0);
    for (const Poll& poll : polls_) check_tallies(poll);
    check_leaderboard();
  }

 private:
  void run_for(int64_t duration_ms) {
    for (int64_t passed_ms = 0; passed_ms < duration_ms; passed_ms += step_ms) {
      network_.advance(step_ms);
      pipeline_.step();
    }
  }

  Value call(std::string_view channel, const Value& message) {
    std::optional<Result<Value>> answer;
    pipeline_.publish(0, {}, channel, message, [&](const Result<Value>& given) { answer = given; });
    while (!answer) run_for(step_ms);
    INFO(answer->error().message);
    REQUIRE(static_cast<bool>(*answer));
    return **answer;
  }

  // The first poll stays open, the second has a deadline, and the host closes the others. Two are quizzes in a room.
  void prepare() {
    room_ = call("poll/put", put("POST", "/api/rooms", Value::object({{"title", "Room"}})));
    for (size_t number = 0; number < 5; ++number) {
      Value settings = Value::object({{"title", "Poll"}, {"options", Value::array({"a", "b", "c", "d"})}});
      const bool is_quiz = number >= 3;
      if (number == 1) settings.add("closesAt", format_time(network_.now_ms() + storm_ms / 2));
      if (is_quiz) {
        settings.add("type", "poll").add("shown", true).add("changeable", true);
        settings.add("correct", Value::array({correct_option}));
      }
      const std::string path = is_quiz ? "/api/rooms/" + std::string(room_["id"].text()) + "/items" : "/api/polls";
      const Value made = call("poll/put", put("POST", path, settings, is_quiz ? room_["hostKey"] : Value()));
      polls_.push_back({std::string(made["id"].text()), (is_quiz ? room_ : made)["hostKey"], is_quiz});
    }
  }

  Value named(Value message) { return message.add("msgId", std::to_string(++messages_)); }

  // Unavailable promises that nothing was written, so unless an earlier try is in doubt the sender believes it.
  void write(const VoterId& voter, const Value& message, const Pipeline::Then& then, bool in_doubt = false) {
    ++unanswered_;
    const auto gateway = static_cast<size_t>(network_.below(Pipeline::gateway_count));
    pipeline_.publish(gateway, voter, "poll/put", message, [=, this](const Result<Value>& answer) {
      network_.after(1 + network_.below(300), [=, this] {
        --unanswered_;
        const Code code = answer.error().code;
        if (answer || (code != Code::timeout && (code != Code::unavailable || !in_doubt))) return then(answer);
        write(voter, message, then, true);
      });
    });
  }

  // Always for another option than the voter's current one, so that each accepted ballot is a new entry.
  void vote(size_t voter) {
    if (!network_.is_stormy()) return;
    Poll& poll = polls_[static_cast<size_t>(network_.below(static_cast<int64_t>(polls_.size())))];
    const int64_t option = (poll.standing()[voter] + 1 + network_.below(option_count - 1)) % option_count;
    Value ballot = Value::object({{"choice", Value::array({option})}});
    if (poll.is_quiz) ballot.add("room", room_["id"]);
    const bool is_bad = network_.one_in(10);
    if (is_bad) ballot.add("colour", "red");
    const auto id = VoterId::from(to_key(voter + 1) + to_key(0));
    const Value message = named(put("POST", "/api/polls/" + poll.id + "/votes", ballot));
    write(id, message, [=, this, &poll](const Result<Value>& answer) {
      if (answer) {
        REQUIRE_FALSE(is_bad);
        REQUIRE(poll.receipts.emplace((*answer)["index"].integer(), Cast{voter, option}).second);
        if (network_.one_in(4)) repeat_late(id, message, *answer);
      } else if (answer.error().code != Code::unavailable) {
        REQUIRE(name_of(answer.error().code) == (is_bad ? "InvalidInput" : "Closed"));
      }
      vote(voter);
    });
  }

  // By then the voter may have chosen otherwise, which the repeat must not undo.
  void repeat_late(const VoterId& voter, const Value& message, const Value& receipt) {
    const auto same_receipt = [receipt](const Result<Value>& answer) { REQUIRE((answer && *answer == receipt)); };
    network_.after(network_.below(10'000), [=, this] { write(voter, message, same_receipt, true); });
  }

  void close(const Poll& poll) {
    const Value message = put("PATCH", "/api/polls/" + poll.id, Value::object({{"closed", true}}), poll.host_key);
    const auto closed = [](const Result<Value>& answer) { REQUIRE(static_cast<bool>(answer)); };
    write({}, named(message), closed, true);
  }

  void note(const bus::Diff& diff) {
    REQUIRE(diff.seq == ++seq_);
    for (const bus::ItemChange change : diff.items) {
      const auto poll = std::ranges::find(polls_, change.id, &Poll::id);
      for (const bus::NodeChange node : change.nodes) {
        if (node.part != "/tally") continue;
        Value& tally = tallies_[std::string(change.id)];
        tally.patch(Value(node.patch));
        if (poll != polls_.end()) poll->tallies.push_back(tally);
      }
    }
  }

  Value read(const std::string& node, const Value& host_key) {
    return call("poll/get", Value::object({{"node", node}, {"hostKey", host_key}}))["fields"];
  }

  // Every tally that anyone could have seen is a recount of the receipts so far, and none goes back.
  void check_tallies(const Poll& poll) {
    const Value last = read(poll.id + "/tally", poll.host_key);
    INFO("poll " << &poll - polls_.data() << " ended with " << to_json(last));
    REQUIRE(!poll.receipts.empty());
    REQUIRE(last["size"].natural() == poll.receipts.size());
    REQUIRE(poll.receipts.rbegin()->first + 1 == last["size"].integer());
    REQUIRE(last["final"].flag() == (&poll != polls_.data()));
    REQUIRE(last["counts"] == poll.tallies.back()["counts"]);
    int64_t size = 0;
    for (const Value& tally : poll.tallies) {
      REQUIRE(std::exchange(size, tally["size"].integer()) <= tally["size"].integer());
      const auto standing = poll.standing(size);
      std::vector<int64_t> counts(option_count);
      for (const auto& [voter, option] : standing) ++counts[static_cast<size_t>(option)];
      REQUIRE(to_json(tally["counts"]) == to_json(Value::array_of(counts)));
      REQUIRE(tally["voters"].natural() == standing.size());
      if (tally["final"].flag()) REQUIRE(size == last["size"].integer());
    }
  }

  void check_leaderboard() {
    std::map<size_t, int64_t> by_voter;
    for (const Poll& poll : polls_) {
      if (!poll.is_quiz) continue;
      for (const auto& [voter, option] : poll.standing()) by_voter[voter] += option == correct_option ? 1000 : 0;
    }
    std::vector<int64_t> expected;
    expected.reserve(by_voter.size());
    for (const auto& [voter, score] : by_voter) expected.push_back(score);
    std::ranges::sort(expected, std::greater());
    const Value leaderboard = read(std::string(room_["id"].text()) + "/leaderboard", {});
    REQUIRE(leaderboard["players"].natural() == expected.size());
    std::vector<int64_t> scores;
    for (const Value& row : leaderboard["top"].items()) scores.push_back(row["score"].integer());
    expected.resize(std::min<size_t>(expected.size(), 20));
    REQUIRE(scores == expected);
  }

  Network network_;
  Pipeline pipeline_;
  Value room_;
  std::vector<Poll> polls_;
  std::map<std::string, Value> tallies_;  // the sum of each one's diffs
  Seq seq_ = 0;
  size_t messages_ = 0;
  size_t unanswered_ = 0;
};

uint64_t number_in(const char* variable, uint64_t otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoull(text) : otherwise;
}

TEST_CASE("each acknowledged ballot counts once, whatever the bus loses and whichever stage crashes") {
  const uint64_t first = number_in("PLENUM_SEED", 1);
  const uint64_t count = number_in("PLENUM_SEEDS", 16);
  for (uint64_t seed = first; seed < first + count; ++seed) {
    std::cout << "PLENUM_SEED=" << seed << std::endl;
    Event(seed).run();
  }
}

}  // namespace
}  // namespace plenum::simulation
