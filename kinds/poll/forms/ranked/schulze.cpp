#include "kinds/poll/forms/ranked/schulze.h"

#include <algorithm>

#include "kinds/poll/forms/options.h"

namespace plenum::poll {
namespace {

template <typename Table>
Table strongest_paths(const Table& pairwise) {
  const size_t count = pairwise.size();
  Table paths = pairwise;
  for (size_t from = 0; from < count; ++from) {
    for (size_t to = 0; to < count; ++to) {
      if (pairwise[from][to] <= pairwise[to][from]) paths[from][to] = 0;
    }
  }
  for (size_t via = 0; via < count; ++via) {
    for (auto& row : paths) {
      for (size_t to = 0; to < count; ++to) row[to] = std::max(row[to], std::min(row[via], paths[via][to]));
    }
  }
  return paths;
}

}  // namespace

Schulze::Schulze(size_t option_count) : ranked_(option_count), ranked_below_(option_count, ranked_) {}

void Schulze::add(std::string_view ranking, int64_t weight) {
  ballots_ += weight;
  for (size_t place = 0; place < ranking.size(); ++place) {
    const size_t option = option_in(ranking[place]);
    ranked_[option] += weight;
    int64_t* below = ranked_below_[option].data();
    for (const char better : ranking.substr(0, place)) below[option_in(better)] += weight;
  }
}

Value Schulze::result() const {
  const size_t count = ranked_.size();
  Table pairwise = ranked_below_;
  Value rows = Value::array();
  for (size_t option = 0; option < count; ++option) {
    for (int64_t& cell : pairwise[option]) cell = ranked_[option] - cell;
    pairwise[option][option] = 0;
    rows.push(Value::array_of(pairwise[option]));
  }
  const Table paths = strongest_paths(pairwise);
  Value unbeaten = Value::array();
  for (size_t option = 0; option < count && ballots_ > 0; ++option) {
    size_t rival = 0;
    while (rival < count && paths[option][rival] >= paths[rival][option]) ++rival;
    if (rival == count) unbeaten.push(option);
  }
  Value result = Value::object({{"winner", unbeaten.at(0)}});
  result.add("pairwise", std::move(rows)).add("tied", unbeaten.size() > 1 ? unbeaten : Value::array());
  return result;
}

}  // namespace plenum::poll
