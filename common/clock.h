// Time, in milliseconds unless a name says otherwise.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plenum {

// Since 1970. It can step.
int64_t wall_ms();
// Since some moment. It never steps.
int64_t steady_ms();
int64_t steady_us();
// The processor time of this thread, which a busy machine does not stretch.
int64_t processor_us();
// Like `steady_ms`, but it also runs while the machine sleeps.
int64_t uptime_ms();

// Whether a stored time lies further ahead than two machines' clocks differ. No rule should wait for such a time.
constexpr bool was_clock_wrong(int64_t stored_ms, int64_t now_ms) { return stored_ms > now_ms + 10'000; }

// RFC 3339, which must state its offset.
std::optional<int64_t> parse_time(std::string_view text);
// RFC 3339 in UTC, with milliseconds.
std::string format_time(int64_t time_ms);

}  // namespace plenum
