#include "cli/rehearse/command.h"

#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/quantities.h"
#include "cli/rehearse/rehearsal.h"
#include "cli/rehearse/report.h"

namespace plenum {
namespace {

constexpr int most_people = 100'000;
constexpr int64_t longest_arrival_seconds = 60 * 60;

std::string check_arrival(const std::string& text) {
  const auto seconds = parse_duration(text);
  return seconds && *seconds <= longest_arrival_seconds ? "" : "must be a time like 30s or 5m, up to 1h";
}

}  // namespace

void add_rehearse_command(CLI::App& app, int& status) {
  const auto plan = std::make_shared<rehearse::Plan>();
  CLI::App* command = app.add_subcommand("rehearse", "Send simulated phones to your server, and learn if it holds");
  command->add_option("URL", plan->url, "The server's public address")->required();
  command->add_option("--people", plan->people, "How many phones")->required()->check(CLI::Range(1, most_people));
  const auto take_arrival = [plan](const std::string& text) { plan->over_seconds = parse_duration(text).value_or(0); };
  command->add_option_function<std::string>("--over", take_arrival, "The time over which they arrive")
      ->type_name("TIME")
      ->default_str(std::to_string(plan->over_seconds) + 's')
      ->check(check_arrival);
  command->add_option("--token", plan->token, "From `plenum account token NAME` on that server")
      ->envname("PLENUM_TOKEN");
  command->add_option("--ca", plan->authorities_file, "Trust the PEM certificates in this file, not the system's")
      ->type_name("FILE")
      ->check(CLI::ExistingFile.description(""));
  command->callback([plan, &status] {
    std::signal(SIGPIPE, SIG_IGN);  // a closed pipe must not leave the room behind
    const rehearse::Findings findings = rehearse::run(*plan);
    rehearse::print_report(*plan, findings);
    status = findings.has_held() ? EXIT_SUCCESS : EXIT_FAILURE;
  });
}

}  // namespace plenum
