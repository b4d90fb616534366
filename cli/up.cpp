#include "cli/up.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>

#include "cli/demo.h"
#include "cli/service.h"
#include "common/accounts.h"
#include "common/event_loop.h"
#include "common/log.h"
#include "gateway/net/address.h"
#include "gateway/site/qr.h"

namespace plenum {
namespace {

constexpr int64_t first_pause_ms = 50;
constexpr int64_t longest_pause_ms = 2000;
constexpr int64_t healthy_after_ms = 1000;
constexpr int64_t stop_within_ms = 10'000;
// A stage that gives up by itself this soon after the start has a fault that a restart would not mend.
constexpr int64_t starting_ms = 3000;

struct Child {
  std::vector<std::string> words;  // after the program's name
  pid_t pid = 0;
  int64_t started_ms = 0;
  int64_t pause_ms = first_pause_ms;

  bool is_gateway() const { return words.front() == "gateway"; }
};

class Supervisor {
 public:
  Supervisor(EventLoop& loop, std::vector<Child> children) : loop_(loop), children_(std::move(children)) {
    loop.on_signal({SIGCHLD}, [this] { reap(); });
    loop.on_signal({SIGTERM, SIGINT}, [this] { stop(); });
    for (Child& child : children_) start(child);
  }

  int status() const { return status_; }

 private:
  void start(Child& child) {
    if (stopping_) return;
    std::vector<char*> arguments{program_.data()};
    for (std::string& word : child.words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    child.started_ms = loop_.now_ms();
    child.pid = fork();
    if (child.pid < 0) throw_errno("cannot start " + child.words.front());
    if (child.pid > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execv(program_.c_str(), arguments.data());
    _exit(EXIT_FAILURE);
  }

  void reap() {
    for (Child& child : children_) {
      int status = 0;
      if (child.pid == 0 || waitpid(child.pid, &status, WNOHANG) != child.pid) continue;
      child.pid = 0;
      if (stopping_) continue;
      const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
      if (code == EX_DATAERR || (code != 0 && loop_.now_ms() < started_ms_ + starting_ms)) {
        status_ = EXIT_FAILURE;
        stop();
        continue;
      }
      const bool was_healthy = loop_.now_ms() >= child.started_ms + healthy_after_ms;
      child.pause_ms = was_healthy ? first_pause_ms : std::min(child.pause_ms * 2, longest_pause_ms);
      log::warn("stage died", {{"name", child.words.front()}, {"status", status}, {"restartInMs", child.pause_ms}});
      loop_.after(child.pause_ms, [this, &child] { start(child); });
    }
    if (stopping_) signal_next(SIGTERM);
  }

  void stop() {
    if (std::exchange(stopping_, true)) return;
    loop_.after(stop_within_ms, [this] {
      for (const Child& child : children_) signal(child, SIGKILL);
    });
    signal_next(SIGTERM);
  }

  // Gateways stop first, while the workers can still finish what is in flight.
  void signal_next(int number) {
    const auto runs = [](const Child& child) { return child.pid != 0; };
    const auto gateway_runs = [&](const Child& child) { return runs(child) && child.is_gateway(); };
    if (std::none_of(children_.begin(), children_.end(), runs)) loop_.stop();
    const bool only_gateways = std::any_of(children_.begin(), children_.end(), gateway_runs);
    for (const Child& child : children_) {
      if (child.is_gateway() || !only_gateways) signal(child, number);
    }
  }

  static void signal(const Child& child, int number) {
    if (child.pid != 0) kill(child.pid, number);
  }

  EventLoop& loop_;
  std::vector<Child> children_;
  std::string program_ = std::filesystem::read_symlink("/proc/self/exe");
  int64_t started_ms_ = loop_.now_ms();
  bool stopping_ = false;
  int status_ = EXIT_SUCCESS;
};

}  // namespace

int run_up(const Settings& settings, const std::vector<std::string>& arguments, bool demo) {
  const std::string url = base_url_of(settings);
  prepare_data_folder(settings.data);
  const Descriptor lock = try_lock_file(settings.data + "/run/up.lock");
  if (!lock) throw std::runtime_error("another instance is already running on " + settings.data);
  check_before_starting(settings);
  setenv(under_up_variable, "1", 1);

  std::vector<Child> children;
  const auto add = [&](std::vector<std::string> words) {
    if (std::find(settings.stages.begin(), settings.stages.end(), words.front()) == settings.stages.end()) return;
    std::ranges::remove_copy(arguments, std::back_inserter(words), "--demo");
    children.push_back({std::move(words)});
  };
  for (int index = 0; index < settings.gateways; ++index) add({"gateway", "--gateway-index", std::to_string(index)});
  for (const std::string_view stage : worker_names) add({std::string(stage)});

  EventLoop loop;
  Supervisor supervisor(loop, std::move(children));
  std::cout << "Plenum's data is in " << std::filesystem::absolute(settings.data).string() << "\nOpen " << url
            << std::endl;
  if (is_reachable(settings)) std::cout << site::qr_for_terminal(url) << std::flush;
  const std::jthread audience = demo ? start_demo(settings) : std::jthread();
  report_to_systemd(loop);
  loop.run();
  return supervisor.status();
}

}  // namespace plenum
