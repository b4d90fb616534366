#include "tabulator/calls.h"

#include <numeric>

#include "common/limits.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

TEST_CASE("a turn's calls leave in order, in as few messages as their size allows") {
  std::vector<Value> messages;
  Calls calls([&](std::string_view packets) { messages.push_back(from_msgpack(packets)); });
  const auto publish = [&](const Value& data) { calls.publish("poll/get", data, 0, [](View) {}); };
  std::vector<int64_t> numbers(1000);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (const int64_t number : numbers) publish(number);
  publish(std::string(limits::page_bytes, 'x'));
  calls.flush(0);

  REQUIRE(messages.size() == 2);
  std::vector<int64_t> sent;
  for (const Value& packet : messages[0].items()) sent.push_back(packet["data"]["data"].integer());
  CHECK(sent == numbers);
  CHECK(messages[1].size() == 1);

  publish(0);
  calls.forget_all();
  calls.flush(0);
  CHECK(messages.size() == 2);
}

}  // namespace
}  // namespace plenum
