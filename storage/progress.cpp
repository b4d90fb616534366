#include "storage/progress.h"

#include <algorithm>

#include "common/encoding.h"
#include "common/format.h"
#include "common/packer.h"
#include "common/value.h"

namespace plenum {
namespace {

constexpr std::string_view state_key = "state";
constexpr int64_t longest_step_ms = 60'000;
constexpr size_t remembered_jumps = 32;
// Until then, a seq that has jumped fits a JavaScript number and a stamp.
constexpr int64_t latest_ms = 20'000'000'000'000;

}  // namespace

// A batch a little behind the last one comes from another validator's clock, and is no step.
void Progress::advance_to(int64_t batch_time_ms) {
  const int64_t step_ms = batch_time_ms - time_ms;
  elapsed_ms += std::clamp<int64_t>(step_ms, 0, longest_step_ms);
  if (step_ms > 0 || step_ms < -longest_step_ms) time_ms = batch_time_ms;
}

bool Progress::has_had(Seq earlier) const {
  const auto passes_over = [&](const auto& jump) { return earlier > jump.first && earlier < jump.second; };
  return earlier >= restored_at && earlier <= seq && std::ranges::none_of(jumps, passes_over);
}

// Under a clock that is behind, chance keeps two copies apart.
void Progress::jump(int64_t now_ms) {
  const Seq by_clock = static_cast<Seq>(std::clamp<int64_t>(now_ms, 0, latest_ms)) * diffs_per_ms;
  jumps.emplace_back(seq, by_clock > seq ? by_clock : seq + 2 + static_cast<uint32_t>(random_number()));
  seq = jumps.back().second;
  if (jumps.size() <= remembered_jumps) return;
  restored_at = std::max(restored_at, jumps.front().second);
  jumps.erase(jumps.begin());
}

void Progress::forget_history(Store& store, int64_t now_ms) {
  jump(now_ms);
  jumps.clear();
  restored_at = diffs_after = seq;
  diff_bytes = 0;
  store.erase_range(Table::diffs, "", to_key(seq));
}

Progress Progress::load(const Store& store) {
  const auto packed = store.get(Table::meta, state_key);
  if (!packed) return {};
  const Value state = from_msgpack(*packed);
  if (state["format"].integer() > data_format) {
    throw std::runtime_error("the store has format " + std::to_string(state["format"].integer()) +
                             ", and this release reads format " + std::to_string(data_format));
  }
  Progress progress{state["seq"].natural(),
                    state["diffsAfter"].natural(),
                    state["restoredAt"].natural(),
                    state["diffBytes"].integer(),
                    state["time"].integer(),
                    state["elapsed"].integer(),
                    {state["derived"].at(0).natural(), state["derived"].at(1).natural()}};
  for (const Value& row : state["gateways"].items()) {
    progress.gateways[row.at(0).natural()] = {row.at(1).natural(), row.at(2).integer()};
  }
  for (const Value& jump : state["jumps"].items())
    progress.jumps.emplace_back(jump.at(0).natural(), jump.at(1).natural());
  return progress;
}

void Progress::save(Store& store) const {
  Value rows = Value::array();
  for (const auto& [incarnation, gateway] : gateways) {
    rows.push(Value::array({incarnation, gateway.next_counter, gateway.heard_ms}));
  }
  Value passed = Value::array();
  for (const auto& [from, to] : jumps) passed.push(Value::array({from, to}));
  store.put(Table::meta, state_key,
            to_msgpack(Value::object({{"format", data_format},
                                      {"seq", seq},
                                      {"diffsAfter", diffs_after},
                                      {"restoredAt", restored_at},
                                      {"diffBytes", diff_bytes},
                                      {"time", time_ms},
                                      {"elapsed", elapsed_ms},
                                      {"derived", Value::array_of(derived_through)},
                                      {"gateways", rows},
                                      {"jumps", passed}})));
}

}  // namespace plenum
