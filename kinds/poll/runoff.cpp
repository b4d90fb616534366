#include "kinds/poll/runoff.h"

#include <algorithm>
#include <numeric>

#include "kinds/poll/ballot.h"

namespace plenum::poll {

Runoff::Runoff(size_t option_count) : last_round_(option_count), rounds_(option_count) { recount(); }

void Runoff::add(std::string_view ranking, int64_t weight) {
  const auto stored = rankings_.try_emplace(absl::string_view(ranking.data(), ranking.size())).first;
  if ((stored->second += weight) == 0) rankings_.erase(stored);
  size_t round = 0;
  for (const char byte : ranking) {
    for (const size_t option = option_in(byte); in_play(option, round); ++round) rounds_[round][option] += weight;
  }
}

Value Runoff::result() {
  Value result = follow_rounds();
  if (!result.is_null()) return result;
  recount();
  return follow_rounds();
}

Value Runoff::follow_rounds() const {
  Value winner;
  Value rounds = Value::array();
  Value eliminated = Value::array();
  Value ties = Value::array();
  for (size_t round = 0; round < rounds_.size() && !rankings_.empty(); ++round) {
    const auto& counts = rounds_[round];
    rounds.push(Value::array_of(counts));
    const auto leader = std::max_element(counts.begin(), counts.end());
    if (*leader * 2 > std::accumulate(counts.begin(), counts.end(), int64_t{0})) {
      winner = leader - counts.begin();
      break;
    }
    Loser loser = loser_of(round);
    if (last_round_[loser.option] != round) return {};
    eliminated.push(loser.option);
    if (!loser.tie.is_null()) ties.push(std::move(loser.tie));
  }
  return Value::object({{"winner", winner}, {"rounds", rounds}, {"eliminated", eliminated}, {"ties", ties}});
}

Runoff::Loser Runoff::loser_of(size_t round) const {
  std::vector<size_t> fewest;
  for (size_t option = 0; option < last_round_.size(); ++option) {
    if (in_play(option, round)) fewest.push_back(option);
  }
  const auto keep_fewest_in = [&](const std::vector<int64_t>& counts) {
    int64_t least = counts[fewest.front()];
    for (const size_t option : fewest) least = std::min(least, counts[option]);
    std::erase_if(fewest, [&](size_t option) { return counts[option] > least; });
  };
  keep_fewest_in(rounds_[round]);
  if (fewest.size() == 1) return {fewest.back(), {}};
  Value tie = Value::object({{"round", round}, {"options", Value::array_of(fewest)}});
  for (size_t earlier = round; earlier > 0 && fewest.size() > 1; --earlier) keep_fewest_in(rounds_[earlier - 1]);
  tie.add("by", fewest.size() == 1 ? "earlierRound" : "listOrder");
  return {fewest.back(), std::move(tie)};
}

// As by hand: each option has a pile, and only the loser's pile is dealt again.
void Runoff::recount() {
  struct Bundle {
    std::string_view rest;
    int64_t weight;
  };
  const size_t option_count = last_round_.size();
  std::vector<std::vector<Bundle>> piles(option_count);
  std::vector<int64_t> counts(option_count);
  std::fill(last_round_.begin(), last_round_.end(), option_count);
  const auto deal = [&](Bundle bundle, size_t round) {
    while (!bundle.rest.empty()) {
      const size_t option = option_in(bundle.rest.front());
      bundle.rest.remove_prefix(1);
      if (!in_play(option, round)) continue;
      counts[option] += bundle.weight;
      piles[option].push_back(bundle);
      return;
    }
  };
  for (const auto& [ranking, weight] : rankings_) deal({ranking, weight}, 0);
  for (size_t round = 0; round < option_count; ++round) {
    rounds_[round] = counts;
    const size_t loser = loser_of(round).option;
    last_round_[loser] = round;
    counts[loser] = 0;
    if (round + 1 == option_count) break;
    for (const Bundle& bundle : std::exchange(piles[loser], {})) deal(bundle, round + 1);
  }
}

}  // namespace plenum::poll
