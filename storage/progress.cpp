#include "storage/progress.h"

#include <algorithm>

#include "bus/message.h"
#include "common/encoding.h"
#include "common/format.h"

namespace plenum {
namespace {

constexpr std::string_view state_key = "state";
constexpr int64_t longest_step_ms = 60'000;
constexpr size_t remembered_jumps = 32;
// Until then, a seq that has jumped fits a JavaScript number and a stamp.
constexpr int64_t latest_ms = 20'000'000'000'000;

struct GatewayRow {
  uint64_t incarnation = 0;
  Progress::Gateway gateway;

  static auto members(auto& self) {
    return std::tie(self.incarnation, self.gateway.next_counter, self.gateway.heard_ms);
  }
};

// Progress as the store keeps it.
struct Row {
  static constexpr std::array keys{"format", "seq",     "diffsAfter", "restoredAt", "diffBytes",
                                   "time",   "elapsed", "derived",    "gateways",   "jumps"};

  int64_t format = data_format;
  Progress progress;
  std::vector<GatewayRow> gateways;

  static auto members(auto& self) {
    auto& at = self.progress;
    return std::tie(self.format, at.seq, at.diffs_after, at.restored_at, at.diff_bytes, at.time_ms, at.elapsed_ms,
                    at.derived_through, self.gateways, at.jumps);
  }
};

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
  auto [format, progress, gateways] = bus::read<Row>(Document().unpack(*packed));
  if (format > data_format) {
    throw std::runtime_error("the store has format " + std::to_string(format) + ", and this release reads format " +
                             std::to_string(data_format));
  }
  for (const auto& [incarnation, gateway] : gateways) progress.gateways[incarnation] = gateway;
  return progress;
}

void Progress::save(Store& store) const {
  Row row{.progress = *this};
  for (const auto& [incarnation, gateway] : gateways) row.gateways.push_back({incarnation, gateway});
  store.put(Table::meta, state_key, bus::packed(row));
}

}  // namespace plenum
