#include <rapidcheck.h>

#include "cli/quantities.h"
#include "common/encoding.h"
#include "gateway/limits/buckets.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

std::string sender(uint64_t number) { return to_key(0) + to_key(number); }

TEST_CASE("a rate admits what a bucket of tokens would, and names the shortest wait") {
  REQUIRE(rc::check([] {
    const int64_t count = *rc::gen::element(1, 2, 5, 40);
    Buckets buckets({count, 1});
    int64_t now_ms = 0;
    int64_t thousandths = count * 1000;
    for (const int gap_ms : *rc::gen::container<std::vector<int>>(rc::gen::element(0, 0, 0, 7, 130, 2000))) {
      now_ms += gap_ms;
      thousandths = std::min(count * 1000, thousandths + gap_ms * count);
      buckets.sweep(now_ms);
      const int64_t expected_ms = std::max<int64_t>(0, 1000 - thousandths) / count;
      RC_ASSERT(buckets.wait_ms(sender(1), now_ms) == expected_ms);
      RC_ASSERT(buckets.wait_ms(sender(2), now_ms) == 0);
      if (expected_ms > 0) continue;
      buckets.spend(sender(1), now_ms);
      thousandths -= 1000;
    }
  }));
}

TEST_CASE("senders are forgotten once their allowance is whole again") {
  Buckets buckets({10, 10});
  for (uint64_t number = 0; number < 1000; ++number) buckets.spend(sender(number), 0);
  buckets.spend(sender(0), 0);
  buckets.sweep(999);
  CHECK(buckets.size() == 1000);
  buckets.sweep(1000);
  CHECK(buckets.size() == 1);
}

TEST_CASE("sizes, times and rates are read as people write them, or not at all") {
  CHECK(parse_size("10 GiB") == 10LL << 30);
  CHECK(parse_size("500mb") == 500LL << 20);
  CHECK(parse_duration("90d") == 90 * 86'400);
  CHECK(parse_rate("20 / s")->period_seconds == 1);
  CHECK(parse_rate("off")->count == 0);
  for (const char* text : {"", "-1", "1.5GB", "GB", "99999999999999999TB"}) CHECK_FALSE(parse_size(text));
  for (const char* text : {"", "30", "6M", "-1d", "99999999999999d"}) CHECK_FALSE(parse_duration(text));
  for (const char* text : {"5", "0/1m", "5/0s", "5/", "/1m", "5/2d"}) CHECK_FALSE(parse_rate(text));
}

}  // namespace
}  // namespace plenum
