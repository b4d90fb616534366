#include "cli/options.h"

#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>

namespace plenum {
namespace {

// --public-url can also be PLENUM_PUBLIC_URL.
template <typename T>
CLI::Option* add(CLI::App& command, const std::string& name, T& setting, const std::string& help) {
  std::string variable = "PLENUM_" + name;
  for (char& letter : variable) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return command.add_option("--" + name, setting, help)->envname(variable)->capture_default_str();
}

std::string default_data_folder() {
  const char* xdg = std::getenv("XDG_DATA_HOME");
  const char* home = std::getenv("HOME");
  return (xdg != nullptr && *xdg == '/' ? xdg : std::string(home != nullptr ? home : ".") + "/.local/share") +
         "/plenum";
}

// Storage, the validator and the kernel need cores too.
int default_gateways() {
  cpu_set_t usable;
  sched_getaffinity(0, sizeof usable, &usable);
  return std::clamp(CPU_COUNT(&usable) / 2, 1, 8);
}

std::string check_url(const std::string& url) {
  const bool is_http = url.starts_with("http://") || url.starts_with("https://");
  const bool is_plain = url.find_first_of(" \t\r\n\"<>?#") == std::string::npos;
  return url.empty() || (is_http && is_plain) ? "" : "must be a URL like https://example.org/live/";
}

}  // namespace

void add_data_option(CLI::App& command, Settings& settings) {
  settings.data = default_data_folder();
  add(command, "data", settings.data, "The folder for keys and data")->type_name("DIR");
}

void add_server_options(CLI::App& command, Settings& settings) {
  add_data_option(command, settings);
  settings.gateways = default_gateways();
  add(command, "listen", settings.listen, "Where to serve HTTP and WebSockets")->type_name("HOST:PORT");
  add(command, "public-url", settings.public_url, "The address that links and QR codes use")
      ->type_name("URL")
      ->check(check_url);
  add(command, "trusted-proxies", settings.trusted_proxies, "Addresses or ranges whose X-Forwarded-For is believed")
      ->delimiter(',');
  add(command, "gateways", settings.gateways, "How many gateways share the port on this machine")
      ->check(CLI::Range(0, 64));
  add(command, "gateway-index", settings.gateway_index, "Which of them this gateway is, from 0")
      ->check(CLI::Range(0, 63));
  add(command, "bus-listen", settings.bus_listen, "Where gateways take other machines' workers, from this port up")
      ->type_name("tcp://HOST:PORT")
      ->delimiter(',');
  add(command, "bus-connect", settings.bus_connect, "Gateways on other machines for the workers to serve")
      ->type_name("tcp://HOST:PORT")
      ->delimiter(',');
  add(command, "stages", settings.stages, "The stages that up runs on this machine")
      ->check(CLI::IsMember(Settings().stages))
      ->delimiter(',');
  add(command, "nats", settings.nats, "NATS servers to replicate storage through, nearest first")
      ->type_name("nats://HOST:PORT")
      ->delimiter(',');
  add(command, "nats-ca", settings.nats_ca, "Use TLS to NATS, and trust the certificates in this file")
      ->type_name("FILE");
  add(command, "nats-retention-bytes", settings.nats_retention_bytes, "How much of the stream NATS keeps")
      ->transform(CLI::AsSizeValue(false))
      ->check(CLI::Range(int64_t{4} << 20, INT64_MAX));
  add(command, "nats-test-cluster", settings.nats_test_cluster, "Accept NATS servers that acknowledge before syncing");
  add(command, "diff-log-bytes", settings.diff_log_bytes, "The size past which old diffs are dropped")
      ->transform(CLI::AsSizeValue(false));
  add(command, "diff-log-seconds", settings.diff_log_seconds, "The age past which they are dropped")
      ->check(CLI::Range(1, 1'000'000'000));
  command.add_flag("--rebuild", settings.rebuild, "Have the tabulator and the indexer derive every item again");
}

}  // namespace plenum
