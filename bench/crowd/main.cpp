// Runs the plan on standard input, and prints its figures as one line of JSON.
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <iterator>

#include "bench/crowd/crowd.h"
#include "common/file_limit.h"
#include "common/json.h"

namespace plenum::bench {
namespace {

double percentile(std::vector<double> samples, double share) {
  if (samples.empty()) return 0;
  const auto nth = samples.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(samples.size() - 1));
  std::nth_element(samples.begin(), nth, samples.end());
  return *nth;
}

double cpu_seconds(const Plan& plan) {
  double total = 0;
  for (const int64_t pid : plan.pids) {
    const std::string tasks = "/proc/" + std::to_string(pid) + "/task/";
    for (const std::string& task : names_in(tasks)) total += std::stod(read_file(tasks + task + "/schedstat")) / 1e9;
  }
  return total;
}

double heap_bytes(const Plan& plan) {
  constexpr std::string_view key = "RssAnon:";
  double total = 0;
  for (const int64_t pid : plan.pids) {
    const std::string status = read_file("/proc/" + std::to_string(pid) + "/status");
    total += 1024 * std::stod(status.substr(status.find(key) + key.size()));
  }
  return total;
}

void rest(Crowd& crowd, double seconds) {
  crowd.run_until([until = now_seconds() + seconds] { return now_seconds() > until; }, 1);
}

// Waits until every crowd has left a file of this occasion's.
void meet(const Plan& plan, Crowd& crowd, const std::string& occasion) {
  if (plan.crowds == 1) return;
  const std::string folder = plan.meeting_folder + '/' + occasion;
  make_private_folder(folder);
  lock_file(folder + '/' + std::to_string(getpid()));
  crowd.run_until([&] { return names_in(folder).size() == plan.crowds; }, 1);
}

void add_screen_times(Value& figures, const std::vector<double>& times_ms) {
  figures.add("lastScreenMs", percentile(times_ms, 0.5)).add("lastScreenP99Ms", percentile(times_ms, 0.99));
}

// One request at a time, each timed until every socket has seen it.
void run_rounds(const Plan& plan, Crowd& crowd, Value& figures) {
  std::vector<double> round_ms;
  for (int64_t round = 1; round <= plan.rounds; ++round) {
    const double start = now_seconds();
    crowd.set_target(plan.watch_target + round);
    crowd.send_next(start);
    crowd.run_until([&] { return crowd.at_target == plan.sockets; });
    round_ms.push_back((now_seconds() - start) * 1e3);
    rest(crowd, plan.pause_seconds);
  }
  add_screen_times(figures, round_ms);
}

// Times each request of a load until every socket has seen the number that its answer gave.
void time_screens(const Plan& plan, Crowd& crowd, Value& figures) {
  const std::vector<int64_t>& numbers = crowd.answer_numbers;
  if (numbers.empty() || numbers.size() != crowd.answer_due.size()) throw std::runtime_error("answers lack answerKey");
  crowd.set_target(*std::max_element(numbers.begin(), numbers.end()));
  crowd.run_until([&] { return crowd.at_target == plan.sockets; });
  std::vector<double> screen_ms;
  for (size_t index = 0; index < numbers.size(); ++index) {
    screen_ms.push_back((crowd.last_seen.at(static_cast<size_t>(numbers[index])) - crowd.answer_due[index]) * 1e3);
  }
  add_screen_times(figures, screen_ms);
}

void run_load(const Plan& plan, Crowd& crowd, Value& figures) {
  const double start = now_seconds();
  if (plan.watch_target > 0) crowd.set_target(plan.watch_target);
  const int64_t most = plan.count > 0 ? plan.count : INT64_MAX;
  if (plan.rate > 0) {
    const auto due = [&] { return start + static_cast<double>(crowd.sent) / plan.rate; };
    crowd.run_until(
        [&] {
          for (const double now = now_seconds(); due() <= now && due() < start + plan.seconds;) crowd.send_next(due());
          return due() >= start + plan.seconds;
        },
        1);
  } else {
    crowd.set_quota(most);
    while (crowd.sent < std::min(most, static_cast<int64_t>(plan.senders * plan.window))) {
      crowd.send_next(now_seconds());
    }
    if (plan.count == 0) rest(crowd, plan.seconds);
    if (plan.count == 0) crowd.set_quota(0);
  }
  crowd.run_until([&] { return crowd.answered == crowd.sent; });
  const double seconds = now_seconds() - start;
  figures.add("seconds", seconds).add("perSecond", static_cast<double>(crowd.answered) / seconds);
  if (!plan.answer_key.empty()) return time_screens(plan, crowd, figures);
  if (plan.watch_target == 0) return;
  crowd.run_until([&] { return crowd.at_target == plan.sockets; });
  figures.add("lastScreenMs", (now_seconds() - start) * 1e3);
}

Value run(const Plan& plan) {
  Crowd crowd(plan);
  const auto sockets = static_cast<double>(plan.sockets);
  const double heap_before = heap_bytes(plan);
  const double cpu_at_first = cpu_seconds(plan);
  const double start = now_seconds();
  crowd.connect_all();
  Value figures = Value::object({{"connectsPerSecond", sockets / (now_seconds() - start)}});
  figures.add("cpuUsToConnect", (cpu_seconds(plan) - cpu_at_first) * 1e6 / sockets);
  rest(crowd, 0.5);
  figures.add("bytesPerSocket", (heap_bytes(plan) - heap_before) / sockets);

  meet(plan, crowd, "start");
  const double cpu_before = cpu_seconds(plan);
  figures.add("startedAt", now_seconds());
  if (plan.rounds > 0) {
    run_rounds(plan, crowd, figures);
  } else if (plan.message.empty() && plan.http.empty()) {
    rest(crowd, plan.seconds);
  } else {
    run_load(plan, crowd, figures);
  }
  figures.add("cpuUsEach",
              (cpu_seconds(plan) - cpu_before) * 1e6 / static_cast<double>(std::max<int64_t>(crowd.answered, 1)));
  meet(plan, crowd, "end");
  figures.add("answerP50Ms", percentile(crowd.answer_ms, 0.5)).add("answerP99Ms", percentile(crowd.answer_ms, 0.99));
  figures.add("answered", crowd.answered).add("refused", crowd.refused).add("updates", crowd.updates);
  figures.add("mostUpdates", crowd.most_updates);
  return std::move(figures.add("bytesReceived", crowd.bytes_received));
}

}  // namespace
}  // namespace plenum::bench

int main() {
  plenum::raise_file_limit();
  try {
    const auto json = plenum::from_json(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    if (!json) throw std::runtime_error(json.error().message);
    std::cout << plenum::to_json(plenum::bench::run(plenum::bench::Plan(*json))) << '\n';
  } catch (const std::exception& failure) {
    std::cerr << "crowd: " << failure.what() << '\n';
    return 1;
  }
}
