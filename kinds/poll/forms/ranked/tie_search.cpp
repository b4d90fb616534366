#include "kinds/poll/forms/ranked/tie_search.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace plenum::poll {
namespace {

// Options without a vote go at once: they pass nothing on, so their order changes nothing.
Standings after_round(const Standings& before, const std::vector<int64_t>& counts) {
  std::vector<std::pair<int64_t, char>> records;
  for (size_t option = 0; option < before.size(); ++option) {
    if (counts[option] > 0) records.emplace_back(counts[option], before[option]);
  }
  std::ranges::sort(records);
  Standings after(before.size(), eliminated_standing);
  for (size_t option = 0; option < before.size(); ++option) {
    if (counts[option] == 0) continue;
    after[option] = static_cast<char>(std::ranges::lower_bound(records, std::pair(counts[option], before[option])) -
                                      records.begin());
  }
  return after;
}

Standings without(Standings standings, size_t option) {
  standings[option] = eliminated_standing;
  return standings;
}

}  // namespace

std::vector<size_t> winners_under_any_order(size_t option_count, size_t most_rounds,
                                            const std::function<std::vector<int64_t>(const Standings&)>& count) {
  std::set<size_t> winners;
  std::set<Standings> seen;
  std::vector<Standings> open{Standings(option_count, 0)};
  std::vector<Standings> later;  // these differ in one more tie
  while (!open.empty() && seen.size() < most_rounds) {
    const Standings before = std::move(open.back());
    open.pop_back();
    if (seen.insert(before).second) {
      const std::vector<int64_t> counts = count(before);
      const auto leader = std::ranges::max_element(counts);
      if (*leader * 2 > std::accumulate(counts.begin(), counts.end(), int64_t{0})) {
        winners.insert(static_cast<size_t>(leader - counts.begin()));
      } else {
        const Standings after = after_round(before, counts);
        auto* queue = &open;
        for (size_t option = option_count; option-- > 0;) {
          if (after[option] == 0) std::exchange(queue, &later)->push_back(without(after, option));
        }
      }
    }
    if (open.empty()) open.swap(later);
  }
  return {winners.begin(), winners.end()};
}

}  // namespace plenum::poll
