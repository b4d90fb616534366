#include "common/clock.h"

#include <absl/time/time.h>

#include <chrono>
#include <ctime>

namespace plenum {
namespace {

int64_t read_us(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

}  // namespace

int64_t wall_ms() { return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1); }

int64_t steady_ms() { return steady_us() / 1000; }

int64_t steady_us() { return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::microseconds(1); }

int64_t processor_us() { return read_us(CLOCK_THREAD_CPUTIME_ID); }

int64_t uptime_ms() { return read_us(CLOCK_BOOTTIME) / 1000; }

std::optional<int64_t> parse_time(std::string_view text) {
  constexpr int64_t year_10000_ms = 253'402'300'800'000;
  absl::Time time;
  if (!absl::ParseTime(absl::RFC3339_full, std::string(text), &time, nullptr)) return std::nullopt;
  const int64_t time_ms = absl::ToUnixMillis(time);
  if (time_ms < 0 || time_ms >= year_10000_ms) return std::nullopt;
  return time_ms;
}

std::string format_time(int64_t time_ms) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromUnixMillis(time_ms), absl::UTCTimeZone());
}

}  // namespace plenum
