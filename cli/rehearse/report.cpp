#include "cli/rehearse/report.h"

#include <algorithm>
#include <array>
#include <iostream>

#include "cli/client/url.h"
#include "cli/output.h"
#include "cli/rehearse/advice.h"
#include "gateway/net/address.h"

namespace plenum::rehearse {
namespace {

constexpr int64_t notable_delay_ms = 250;

// By Step.
constexpr std::array step_names{"loaded the page",    "saw the question",      "voted",
                                "asked on the board", "saw the next question", "voted together",
                                "saw the whole count"};

std::string counted(size_t count, const char* one, const char* many) {
  return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

Value steps_of(const Plan& plan, const Findings& findings) {
  Value rows = Value::array();
  for (auto [step, times] : findings.times_ms) {
    std::ranges::sort(times);
    const auto percentile = [&sorted = times](size_t percent) {
      return sorted.empty() ? Value() : Value(sorted[(sorted.size() * percent + 99) / 100 - 1]);
    };
    rows.push(Value::object({{"step", step_names[static_cast<size_t>(step)]},
                             {"phones", times.size()},
                             {"of", step == Step::post ? plan.askers() : plan.people},
                             {"medianMs", percentile(50)},
                             {"p99Ms", percentile(99)},
                             {"slowestMs", percentile(100)}}));
  }
  return rows;
}

Value problems_of(const Plan& plan, const Findings& findings) {
  Value rows = Value::array();
  for (const auto& [fault, phones] : findings.problems) {
    const Advice advice = advise(fault, plan, findings);
    rows.push(Value::object({{"reason", fault.reason},
                             {"side", advice.is_own ? "here" : "server"},
                             {"phones", phones},
                             {"message", fault.message},
                             {"setting", advice.setting.empty() ? Value() : Value(advice.setting)},
                             {"advice", advice.text}}));
  }
  return rows;
}

std::string verdict_of(const Plan& plan, const Findings& findings, const Value& problems) {
  const std::string crowd =
      counted(plan.people, "person", "people") + " arriving over " + std::to_string(plan.over_seconds) + " s";
  if (findings.has_held()) return "The server held " + crowd + ", and counted every ballot and question.";
  if (findings.times_ms.empty()) return "The rehearsal did not start.";
  const auto is_servers = [](const Value& problem) { return problem["side"].text() == "server"; };
  if (std::ranges::any_of(problems.items(), is_servers)) return "The server did not hold " + crowd + '.';
  return "The rehearsal was cut short on this machine, through no fault of the server.";
}

Value notes_of(const Plan& plan, const Findings& findings) {
  Value notes = Value::array();
  if (!findings.times_ms.empty()) {
    notes.push("All phones came from one address, as they do on a venue's network.");
    const std::string host = ServerUrl::parse(plan.url).host;
    if (host == "localhost" || is_loopback(parse_ip(host).value_or(IpAddress()))) {
      notes.push("That was loopback, which may skip the limits on an address. Rehearse from another machine too.");
    }
  }
  if (findings.own_delay_ms >= notable_delay_ms) {
    notes.push("This machine fell up to " + std::to_string(findings.own_delay_ms) +
               " ms behind with its phones, so the server may be faster than these times.");
  }
  if (findings.is_room_deleted) notes.push("The temporary room is deleted.");
  return notes;
}

void print_words(const Value& report) {
  if (report["steps"].size() > 0) {
    std::cout << '\n';
    print_table(report["steps"]);
    std::cout << '\n';
  }
  std::cout << report["verdict"].text() << '\n';
  for (const Value& problem : report["problems"].items()) {
    const size_t phones = problem["phones"].natural();
    std::cout << "- " << (phones == 0 ? "" : counted(phones, "phone", "phones") + " stopped. ")
              << problem["message"].text() << "\n  " << problem["advice"].text() << '\n';
  }
  for (const Value& note : report["notes"].items()) std::cout << note.text() << '\n';
}

}  // namespace

void print_report(const Plan& plan, const Findings& findings) {
  const Value problems = problems_of(plan, findings);
  const Value report = Value::object({{"held", findings.has_held()},
                                      {"verdict", verdict_of(plan, findings, problems)},
                                      {"room", findings.room.empty() ? Value() : Value(findings.room)},
                                      {"steps", steps_of(plan, findings)},
                                      {"problems", problems},
                                      {"notes", notes_of(plan, findings)}});
  output_is_terminal() ? print_words(report) : print_value(report);
}

}  // namespace plenum::rehearse
