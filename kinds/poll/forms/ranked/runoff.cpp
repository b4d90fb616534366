#include "kinds/poll/forms/ranked/runoff.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>

#include "kinds/poll/forms/options.h"

namespace plenum::poll {
namespace {

// Memory stays within this factor of what the different rankings need. `result`, which may take its time, merges at
// half of it, so `add` does only where no one asks for results.
constexpr size_t growth_between_merges = 8;
constexpr size_t least_merged_size = 1024;
constexpr char exhausted = -1;
// The search for other winners looks at up to this many rounds, and this many ballots in all. Signed tallies depend on
// both.
constexpr int64_t most_searched_rounds = 2000;
constexpr int64_t most_searched_ballots = 20'000'000;

}  // namespace

Runoff::Runoff(size_t option_count)
    : last_round_(option_count), rounds_(option_count, std::vector<int64_t>(option_count)) {
  std::iota(last_round_.begin(), last_round_.end(), 0);
}

void Runoff::add(std::string_view ranking, int64_t weight) {
  ballots_ += weight;
  store(ranking, weight);
  merge_equal_bundles(growth_between_merges);
  size_t round = 0;
  for (const char byte : ranking) {
    for (const size_t option = option_in(byte); in_play(option, round); ++round) rounds_[round][option] += weight;
  }
}

Value Runoff::result() {
  merge_equal_bundles(growth_between_merges / 2);
  settle_order();
  Value winner;
  Value rounds = Value::array();
  Value eliminated = Value::array();
  Value ties = Value::array();
  for (size_t round = 0; round < rounds_.size() && ballots_ > 0; ++round) {
    const auto& counts = rounds_[round];
    rounds.push(Value::array_of(counts));
    const auto leader = std::max_element(counts.begin(), counts.end());
    if (*leader * 2 > std::accumulate(counts.begin(), counts.end(), int64_t{0})) {
      winner = leader - counts.begin();
      break;
    }
    Loser loser = loser_of(round);
    eliminated.push(loser.option);
    if (!loser.tie.is_null()) ties.push(std::move(loser.tie));
  }
  return Value::object({{"winner", winner}, {"rounds", rounds}, {"eliminated", eliminated}, {"ties", ties}});
}

std::vector<size_t> Runoff::possible_winners() const {
  const int64_t more_rounds = std::min(most_searched_rounds, most_searched_ballots / std::max<int64_t>(ballots_, 1));
  return winners_under_any_order(last_round_.size(), last_round_.size() + static_cast<size_t>(more_rounds),
                                 [this](const Standings& standings) { return counts_among(standings); });
}

std::vector<int64_t> Runoff::counts_among(const Standings& standings) const {
  const auto round = static_cast<size_t>(std::ranges::count(standings, eliminated_standing));
  bool is_counted = true;
  for (size_t option = 0; option < standings.size(); ++option) {
    is_counted &= in_play(option, round) == (standings[option] != eliminated_standing);
  }
  if (is_counted) return rounds_[round];
  std::vector<int64_t> counts(standings.size());
  for (const Bundle& bundle : bundles_) {
    const std::string_view ranking = ranking_of(bundle);
    const auto best =
        std::ranges::find_if(ranking, [&](char byte) { return standings[option_in(byte)] != eliminated_standing; });
    if (best != ranking.end()) counts[option_in(*best)] += bundle.weight;
  }
  return counts;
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

// A round's counts depend only on which options are out, so they stand wherever the old order agrees on that. Other
// rounds are counted as by hand: each bundle lies on an option's pile, and only the loser's pile is dealt again.
void Runoff::settle_order() {
  const size_t option_count = last_round_.size();
  const auto old_last_round = std::exchange(last_round_, std::vector<size_t>(option_count, option_count));
  size_t latest_old_exit = 0;
  std::string piles;  // empty while the old counts stand
  for (size_t round = 0; round < option_count; ++round) {
    const size_t loser = loser_of(round).option;
    last_round_[loser] = round;
    latest_old_exit = std::max(latest_old_exit, old_last_round[loser]);
    if (latest_old_exit == round) {
      piles.clear();
    } else if (piles.empty()) {
      rounds_[round + 1].assign(option_count, 0);
      piles.resize(bundles_.size());
      for (size_t bundle = 0; bundle < piles.size(); ++bundle) piles[bundle] = deal(bundles_[bundle], round + 1);
    } else {
      rounds_[round + 1] = rounds_[round];
      rounds_[round + 1][loser] = 0;
      for (size_t bundle = 0; (bundle = piles.find(static_cast<char>(loser), bundle)) != std::string::npos; ++bundle) {
        piles[bundle] = deal(bundles_[bundle], round + 1);
      }
    }
  }
}

char Runoff::deal(const Bundle& bundle, size_t round) {
  for (const char byte : ranking_of(bundle)) {
    if (!in_play(option_in(byte), round)) continue;
    rounds_[round][option_in(byte)] += bundle.weight;
    return byte;
  }
  return exhausted;
}

void Runoff::store(std::string_view ranking, int64_t weight) {
  bundles_.push_back({rankings_.size(), ranking.size(), weight});
  rankings_.append(ranking);
}

void Runoff::merge_equal_bundles(size_t growth) {
  if (bundles_.size() < growth * std::max(merged_size_, least_merged_size)) return;
  absl::flat_hash_map<std::string_view, int64_t, std::hash<std::string_view>, std::equal_to<>> weights(bundles_.size());
  for (const Bundle& bundle : bundles_) weights[ranking_of(bundle)] += bundle.weight;
  const Buffer viewed = std::exchange(rankings_, {});
  bundles_.clear();
  for (const auto& [ranking, weight] : weights) {
    if (weight != 0) store(ranking, weight);
  }
  merged_size_ = bundles_.size();
}

}  // namespace plenum::poll
