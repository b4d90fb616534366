#include "storage/progress.h"

#include <algorithm>

#include "common/format.h"
#include "common/packer.h"
#include "common/value.h"

namespace plenum {
namespace {

constexpr std::string_view state_key = "state";
constexpr int64_t longest_step_ms = 60'000;

}  // namespace

// A batch a little behind the last one comes from another validator's clock, and is no step.
void Progress::advance_to(int64_t batch_time_ms) {
  const int64_t step_ms = batch_time_ms - time_ms;
  elapsed_ms += std::clamp<int64_t>(step_ms, 0, longest_step_ms);
  if (step_ms > 0 || step_ms < -longest_step_ms) time_ms = batch_time_ms;
}

Progress Progress::load(const Store& store) {
  const auto packed = store.get(Table::meta, state_key);
  if (!packed) return {};
  const Value state = from_msgpack(*packed);
  if (state["format"].integer() != data_format) {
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
  return progress;
}

void Progress::save(Store& store) const {
  Value rows = Value::array();
  for (const auto& [incarnation, gateway] : gateways) {
    rows.push(Value::array({incarnation, gateway.next_counter, gateway.heard_ms}));
  }
  store.put(Table::meta, state_key,
            to_msgpack(Value::object({{"format", data_format},
                                      {"seq", seq},
                                      {"diffsAfter", diffs_after},
                                      {"restoredAt", restored_at},
                                      {"diffBytes", diff_bytes},
                                      {"time", time_ms},
                                      {"elapsed", elapsed_ms},
                                      {"derived", Value::array_of(derived_through)},
                                      {"gateways", rows}})));
}

}  // namespace plenum
