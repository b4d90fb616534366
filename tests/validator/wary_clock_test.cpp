#include "validator/wary_clock.h"

#include "tests/support/catch.h"

namespace plenum {
namespace {

TEST_CASE("A step of the clock is believed once it has lasted a minute, and drift at once") {
  constexpr int64_t start_ms = 1'800'000'000'000;
  const int64_t step_ms = GENERATE(86'400'000, -86'400'000);
  WaryClock clock;
  CHECK(clock.read(start_ms, 0) == start_ms);
  CHECK(clock.read(start_ms + 1000 + step_ms, 1000) == start_ms + 1000);
  CHECK(clock.read(start_ms + 2500, 2000) == start_ms + 2500);
  CHECK(clock.read(start_ms + 70'000 + step_ms, 70'000) == start_ms + 70'500);
  CHECK(clock.read(start_ms + 129'000 + step_ms, 129'000) == start_ms + 129'500);
  CHECK(clock.read(start_ms + 130'000 + step_ms, 130'000) == start_ms + 130'000 + step_ms);
}

}  // namespace
}  // namespace plenum
