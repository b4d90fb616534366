// The time that batches are stamped with. A reading that is a day ahead would close every timed poll for good, so a
// step of the machine's clock is believed only once it has lasted. Readings are inputs.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

namespace plenum {

class WaryClock {
 public:
  static constexpr int64_t largest_drift_ms = 10'000;
  static constexpr int64_t doubt_ms = 60'000;

  // `uptime_ms` never steps. Call it every few seconds, so that a step's minute starts when it happens.
  int64_t read(int64_t wall_ms, int64_t uptime_ms) {
    const int64_t offset_ms = wall_ms - uptime_ms;
    const auto is_near = [&](int64_t other_ms) { return std::abs(offset_ms - other_ms) <= largest_drift_ms; };
    if (!is_near(stepped_offset_ms_)) stepped_ms_ = uptime_ms;
    stepped_offset_ms_ = offset_ms;
    if (!offset_ms_ || is_near(*offset_ms_) || uptime_ms >= stepped_ms_ + doubt_ms) offset_ms_ = offset_ms;
    return uptime_ms + *offset_ms_;
  }

 private:
  std::optional<int64_t> offset_ms_;  // that is believed
  int64_t stepped_offset_ms_ = 0;
  int64_t stepped_ms_ = 0;
};

}  // namespace plenum
