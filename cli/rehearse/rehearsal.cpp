#include "cli/rehearse/rehearsal.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <deque>
#include <iostream>

#include "cli/rehearse/host.h"
#include "cli/rehearse/own_limits.h"
#include "cli/rehearse/phone.h"
#include "common/clock.h"
#include "common/json.h"

namespace plenum::rehearse {
namespace {

constexpr int64_t most_thinking_ms = 5000;
// After the last phone has begun a part. Each of its requests has `patience_ms`.
constexpr int64_t most_overrun_ms = 3 * patience_ms;
constexpr int64_t pulse_ms = 100;

// Those that a browser fetches at once. A link preview's image has a whole URL, and so is left out.
std::vector<std::string> assets_in(const std::string& page) {
  std::vector<std::string> paths;
  for (const auto quoted : absl::StrSplit(page, '"')) {
    const std::string path = '/' + std::string(quoted);
    if (path.starts_with("/assets/") && std::ranges::count(paths, path) == 0) paths.push_back(path);
  }
  return paths;
}

Value poll_titled(std::string_view title) {
  Value options = Value::array();
  while (options.size() < option_count) options.push("Answer " + std::to_string(options.size() + 1));
  return Value::object({{"type", "poll"}, {"title", title}, {"options", options}});
}

class Rehearsal {
 public:
  explicit Rehearsal(const Plan& plan)
      : plan_(plan), remote_(ServerUrl::parse(plan.url), {plan.authorities_file}), host_(remote_, plan.token) {}

  Findings run() {
    try {
      if (const Failure failure = make_room_for(plan_.people)) throw Halt{*failure};
      find_server();
      host_.sign_in();
      remote_.on_interrupt([this] { is_interrupted_ = true; });
      prepare_room();
      let_in();
      if (findings_.has_held()) move_on();
      if (findings_.has_held()) check_counts();
    } catch (const Halt& halt) {
      findings_.add_problem(halt.fault);
    }
    for (Phone& phone : phones_) phone.leave();
    if (!findings_.room.empty()) clear_up();
    return findings_;
  }

 private:
  // The first contact: a fault here more likely lies in the URL than in a limit.
  void find_server() {
    const HttpAnswer answer = HttpLink(remote_).fetch({.path = "/api/server"});
    const auto server = from_json(answer.body);
    if (!answer.failure && server && !(*server)["version"].is_null()) return;
    const Fault fault = answer.failure.value_or(Fault::of_response(answer.status, ""));
    const bool is_absent =
        fault.reason == "unreachable" || fault.reason == "slow" || fault.reason == "httpStatus" || answer.status == 404;
    throw Halt{is_absent ? Fault{"noServer", fault.message} : fault};
  }

  void prepare_room() {
    findings_.room = host_.open_room();
    std::cerr << "Made the temporary room " << findings_.room << ".\n";
    polls_ = {host_.add_item(poll_titled("First question")), host_.add_item(poll_titled("Second question"))};
    const std::string board =
        host_.add_item(Value::object({{"type", "board"}, {"title", "Questions"}, {"shown", true}}));
    host_.show(polls_[0]);
    for (size_t index = 0; index < polls_.size(); ++index) host_.watch(polls_[index] + "/tally", tallies_[index]);
    host_.watch(board + "/tally", board_tally_);

    const std::string path = '/' + findings_.room;
    const HttpAnswer page = HttpLink(remote_).fetch({.path = path});
    if (page.failure) throw Halt{*page.failure};
    audience_.page_paths = assets_in(page.body);
    audience_.page_paths.insert(audience_.page_paths.begin(), path);
  }

  void let_in() {
    std::cerr << "Phones are arriving, for " << plan_.over_seconds << " s.\n";
    begin({Step::page, Step::question, Step::ballot, Step::post});
    const int64_t over_ms = plan_.over_seconds * 1000;
    for (size_t number = 0; number < plan_.people; ++number) {
      Phone& phone = phones_.emplace_back(remote_, audience_, number);
      remote_.after(over_ms * static_cast<int64_t>(number) / static_cast<int64_t>(plan_.people),
                    [&phone] { phone.arrive(); });
    }
    take_pulse();
    if (!wait([this] { return audience_.settled == plan_.people; }, over_ms + most_overrun_ms)) {
      findings_.add_problem({"slow", "They did not get to vote in time."}, plan_.people - audience_.settled);
    }
  }

  void move_on() {
    std::cerr << "All are answering a second question.\n";
    begin({Step::next_question, Step::next_ballot, Step::count});
    audience_.thinking_ms = std::min(plan_.over_seconds * 1000, most_thinking_ms);
    audience_.moved_on_ms = steady_ms();
    host_.show(polls_[1]);
    const auto lacking = [this](Step step) { return plan_.people - findings_.times_ms[step].size(); };
    const auto is_over = [&] {
      return !findings_.has_held() || lacking(Step::next_ballot) + lacking(Step::count) == 0;
    };
    if (!wait(is_over, audience_.thinking_ms + most_overrun_ms)) {
      findings_.add_problem({"slow", "They did not see the whole count in time."}, lacking(Step::count));
    }
  }

  void check_counts() {
    std::array<size_t, option_count> counts{};
    for (const Phone& phone : phones_) ++counts[phone.choice()];
    const Value sent = Value::array({Value::array_of(counts), Value::array_of(counts), plan_.askers()});
    const auto counted = [this] {
      return Value::array({tallies_[0]["counts"], tallies_[1]["counts"], board_tally_["posts"]});
    };
    if (wait([&] { return counted() == sent; }, patience_ms)) return;
    findings_.add_problem({"wrongCount", "The two polls and the board should count " + to_json(sent) + ", but count " +
                                             to_json(counted()) + '.'});
  }

  void clear_up() {
    try {
      host_.delete_room();
      findings_.is_room_deleted = true;
    } catch (const Halt& halt) {
      findings_.add_problem({"roomLeft", "The room could not be deleted. " + halt.fault.message});
    }
  }

  void begin(std::initializer_list<Step> steps) {
    for (const Step step : steps) findings_.times_ms.try_emplace(step);
  }

  bool wait(const std::function<bool()>& is_done, int64_t most_ms) {
    const bool in_time = remote_.run_until([&] { return is_interrupted_ || host_.failure() || is_done(); }, most_ms);
    if (is_interrupted_) throw Halt{{"interrupted", "The rehearsal was interrupted."}};
    if (const Failure& failure = host_.failure()) throw Halt{*failure};
    return in_time;
  }

  // A timer is late by as much as this process is behind with its phones.
  void take_pulse() {
    remote_.after(pulse_ms, [this, due_ms = steady_ms() + pulse_ms] {
      findings_.own_delay_ms = std::max(findings_.own_delay_ms, steady_ms() - due_ms);
      take_pulse();
    });
  }

  const Plan& plan_;
  Remote remote_;
  Host host_;
  Findings findings_;
  Audience audience_{plan_, findings_};
  std::deque<Phone> phones_;
  std::array<std::string, 2> polls_;
  std::array<Value, 2> tallies_;
  Value board_tally_;
  bool is_interrupted_ = false;
};

}  // namespace

Findings run(const Plan& plan) { return Rehearsal(plan).run(); }

}  // namespace plenum::rehearse
