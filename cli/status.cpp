#include "cli/status.h"

#include <iostream>

#include "cli/bus_client.h"
#include "cli/output.h"

namespace plenum {
namespace {

// How long after the first gateway the others may answer.
constexpr int64_t patience_ms = 1500;

// By gateway.
std::map<size_t, Value> gather_reports(const Settings& settings, const std::string& account) {
  BusClient client(settings, account);
  std::map<size_t, Value> reports;
  client.on_change = [&](size_t gateway) {
    if (!client.links().is_alive(gateway)) return;
    client.call(gateway, "#status", {}, [&, gateway](const Value& report) {
      reports[gateway] = report;
      if (reports.size() >= report["gateways"].natural()) client.stop();
      client.loop().after(patience_ms, [&] { client.stop(); });
    });
  };
  client.run();
  if (reports.empty()) throw std::runtime_error("stopped before the answer came");
  return reports;
}

Value row(std::string_view stage, const Value& processes, const Value& lag, const Value& sockets = {}) {
  return Value::object({{"stage", stage},
                        {"up", processes.integer() > 0},
                        {"processes", processes},
                        {"lag", lag},
                        {"sockets", sockets}});
}

Value stages_in(const std::map<size_t, Value>& reports, uint64_t seq) {
  const Value& first = reports.begin()->second;
  Value stages = Value::array();
  for (size_t gateway = 0; gateway < first["gateways"].natural(); ++gateway) {
    const auto found = reports.find(gateway);
    stages.push(found == reports.end()
                    ? row("gateway", 0, {})
                    : row("gateway", 1, seq - found->second["seq"].natural(), found->second["sockets"]));
  }
  for (const auto& [stage, worker] : first["workers"].members()) {
    const Value& reached = worker["seq"];
    stages.push(row(stage, worker["processes"], reached.is_null() ? Value() : seq - std::min(seq, reached.natural())));
  }
  return stages;
}

}  // namespace

void show_status(const Settings& settings, const std::string& account) {
  const auto reports = gather_reports(settings, account);
  uint64_t seq = 0;
  int64_t sockets = 0;
  int64_t unanswered = 0;
  for (const auto& [gateway, report] : reports) {
    seq = std::max(seq, report["seq"].natural());
    sockets += report["sockets"].integer();
    unanswered += report["unansweredWrites"].integer();
  }
  const Value stages = stages_in(reports, seq);
  std::string down;
  for (const Value& stage : stages.items()) {
    if (!stage["up"].flag()) down.append(down.empty() ? "" : ", ").append(stage["stage"].text());
  }
  if (output_is_terminal()) {
    print_table(stages);
    std::cout << "\nseq " << seq << ", " << unanswered << " writes unanswered. Lag is in diffs.\n";
  } else {
    print_value(Value::object({{"ready", down.empty()},
                               {"seq", seq},
                               {"sockets", sockets},
                               {"unansweredWrites", unanswered},
                               {"stages", stages}}));
  }
  if (!down.empty()) throw std::runtime_error("not serving: " + down);
}

}  // namespace plenum
