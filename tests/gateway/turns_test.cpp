#include "gateway/limits/turns.h"

#include <deque>
#include <map>

#include "common/encoding.h"
#include "gateway/limits/allowance.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

// "a1" is sender 1 at address a.
Payer payer(const std::string& name) {
  return {IpAddress::from(std::string(16, name[0])), VoterId::from(to_key(0) + to_key(std::stoul(name.substr(1))))};
}

// Serves one job at a time, and knows what each sender has cost.
class Server {
 public:
  void add(const std::string& name, int64_t cost_us, int count, int64_t wanted_until_ms = INT64_MAX) {
    while (count-- > 0) turns.add(payer(name), std::make_shared<Job>(*this, name, cost_us, wanted_until_ms), now_ms);
  }

  std::string finish_one(int64_t rest_until_ms = 0) {
    REQUIRE(started.size() == 1);
    const auto [name, cost_us] = started.front();
    started.pop_front();
    spent_us[name] += cost_us;
    turns.finish(payer(name), cost_us, rest_until_ms);
    turns.pump(now_ms);
    return name;
  }

  Turns turns{1, 1};
  int64_t now_ms = 0;
  std::deque<std::pair<std::string, int64_t>> started;
  std::map<std::string, int64_t> spent_us;

 private:
  struct Job : Turns::Job {
    Job(Server& server, std::string name, int64_t cost_us, int64_t until_ms)
        : server(server), name(std::move(name)), cost_us(cost_us), until_ms(until_ms) {}
    bool is_wanted(int64_t at_ms) override { return at_ms <= until_ms; }
    bool start() override { return !server.started.emplace_back(name, cost_us).first.empty(); }

    Server& server;
    std::string name;
    int64_t cost_us;
    int64_t until_ms;
  };
};

TEST_CASE("Addresses share equally by cost, and so do the senders at one, however many jobs each brings") {
  Server server;
  server.add("a1", 100'000, 1000);
  server.add("a2", 10'000, 1000);
  server.add("b1", 20'000, 1000);
  for (int count = 0; count < 1000; ++count) server.finish_one();
  const auto share = [&](const char* name) {
    return static_cast<double>(server.spent_us[name]) / static_cast<double>(server.spent_us["b1"]);
  };
  CHECK(share("a1") == Approx(0.5).margin(0.04));
  CHECK(share("a2") == Approx(0.5).margin(0.04));
}

TEST_CASE("A newcomer goes before all who are busy, and has saved up little") {
  Server server;
  for (int number = 1; number <= 20; ++number) server.add('a' + std::to_string(number), 100'000, 100);
  for (int count = 0; count < 205; ++count) server.finish_one();
  const std::string newcomer = GENERATE("a21", "b1");
  server.add(newcomer, 1000, 600);
  server.finish_one();
  while (server.finish_one() == newcomer) continue;
  CHECK(server.spent_us[newcomer] >= 10'000);
  CHECK(server.spent_us[newcomer] <= 500'000);
}

TEST_CASE("An endless run of newcomers starves nobody") {
  Server server;
  server.add("a0", 5000, 1000);
  for (int number = 1; number < 1000; ++number) {
    server.add('a' + std::to_string(number), 5000, 1);
    server.finish_one();
  }
  CHECK(server.spent_us["a0"] > 20 * 5000);
}

TEST_CASE("A resting job keeps its place, and jobs that have given up leave without their turn") {
  Server server;
  server.add("a1", 1000, 2);
  server.add("a1", 1000, 5, 100);
  server.finish_one(1000);
  CHECK(server.turns.pump(500) <= 1000);
  CHECK(server.started.empty());
  CHECK(server.turns.waiting() == 1);
  server.turns.pump(server.now_ms = 1000);
  server.finish_one();
  CHECK(server.turns.is_idle());
}

TEST_CASE("Senders who use up their address's rate leave a reserve for those who ask for little") {
  Allowance allowance({4000, 60}, "writes");
  int admitted = 0;
  for (int count = 0; count < 100'000; ++count)
    admitted += allowance.take(payer('a' + std::to_string(count % 50)), 0) ? 0 : 1;
  CHECK(admitted == 4000 + 50 * 10);
  for (int neighbour = 100; neighbour < 600; ++neighbour)
    CHECK_FALSE(allowance.take(payer('a' + std::to_string(neighbour)), 0));
  CHECK(allowance.take(payer("a600"), 0)->code == Code::rate_limited);
  CHECK_FALSE(allowance.take(payer("b1"), 0));
}

}  // namespace
}  // namespace plenum
