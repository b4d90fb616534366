#include "cli/options.h"

#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/config_file.h"
#include "cli/quantities.h"
#include "common/files.h"
#include "common/text.h"
#include "gateway/http/address_rules.h"
#include "gateway/net/address.h"

namespace plenum {
namespace {

constexpr const char* limits_group = "Limits; those on connections and rates hold for each gateway";

// --public-url can also be PLENUM_PUBLIC_URL.
CLI::Option* named(CLI::Option* option) {
  std::string variable = "PLENUM_" + option->get_lnames().front();
  for (char& letter : variable) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return option->envname(variable);
}

template <typename T>
CLI::Option* add(CLI::App& command, const std::string& name, T& setting, const std::string& help) {
  return named(command.add_option("--" + name, setting, help))->capture_default_str();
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

void check_proxy(std::string_view text) {
  if (!text.empty()) AddressRules(Settings{.trusted_proxies = {std::string(text)}});
}

std::optional<bool> parse_creators(std::string_view text) {
  return text == "anyone" || text == "accounts" ? std::optional(text == "anyone") : std::nullopt;
}

// Makes a check of a function that throws.
template <typename Parse>
CLI::Validator parses(Parse parse) {
  return {[parse](std::string& text) -> std::string {
            try {
              parse(text);
              return "";
            } catch (const std::exception& failure) {
              return failure.what();
            }
          },
          ""};
}

// Its entries are separated by commas, and may have spaces around them. An empty text is an empty list.
CLI::Option* add_list(CLI::App& command, const std::string& name, std::vector<std::string>& list,
                      const std::string& help) {
  const auto take = [&list](const std::vector<std::string>& entries) {
    list = entries;
    std::erase(list, "");
  };
  return named(command.add_option_function<std::vector<std::string>>("--" + name, take, help))
      ->delimiter(',')
      ->transform([](const std::string& entry) { return std::string(trim_spaces(entry)); })
      ->allow_extra_args(false)
      ->default_str(CLI::detail::join(list));
}

// For a setting whose text needs `parse`, which gives nothing for a text that is not like `example`.
template <typename T>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, T& setting, const std::string& help,
                        std::optional<T> (*parse)(std::string_view), const std::string& example) {
  const auto take = [&setting, parse](const std::string& text) { setting = *parse(text); };
  return named(command.add_option_function<std::string>("--" + name, take, help))->check([=](const std::string& text) {
    return parse(text) ? "" : in_quotes(text) + " is not " + example;
  });
}

void add_rate(CLI::App& command, const std::string& name, Rate& rate, const std::string& help) {
  add_parsed(command, name, rate, help, parse_rate, "a rate like 300/10m, or off")
      ->type_name("RATE")
      ->default_str(std::to_string(rate.count) + '/' + std::to_string(rate.period_seconds) + 's')
      ->group(limits_group);
}

CLI::Option* add_size(CLI::App& command, const std::string& name, int64_t& bytes, const std::string& help) {
  return add_parsed(command, name, bytes, help, parse_size, "a size like 500MB or 10GB")
      ->type_name("SIZE")
      ->default_str(std::to_string(bytes));
}

void add_limits(CLI::App& command, Settings& settings) {
  add_parsed(command, "creators", settings.anyone_creates, "Who may create items", parse_creators, "anyone or accounts")
      ->type_name("anyone|accounts")
      ->default_str("anyone")
      ->group(limits_group);
  add_size(command, "storage-bytes", settings.storage_bytes, "Past this much content, refuse more; 0 for no limit")
      ->group(limits_group);
  add_parsed(command, "retention", settings.retention_seconds, "Delete items that have not changed for this long",
             parse_duration, "a time like 90d or 12h, or off")
      ->type_name("TIME")
      ->default_str("off")
      ->group(limits_group);
  add_parsed(command, "trust-loopback", settings.trust_loopback,
             "With no public URL, this machine skips the rates and reads /metrics", parse_switch, "true or false")
      ->type_name("true|false")
      ->default_str("true")
      ->group(limits_group);
  const CLI::Range count(0, 1'000'000'000);
  add(command, "connections", settings.connections, "Connections in all; 0 for what the file limit allows")
      ->check(count)
      ->group(limits_group);
  add(command, "address-connections", settings.address_connections, "Connections from one address; 0 for no limit")
      ->check(count)
      ->group(limits_group);
  add_rate(command, "address-voters", settings.address_voters, "New voters from one address");
  add_rate(command, "address-writes", settings.address_writes, "Voters' writes from one address");
  add_rate(command, "address-relays", settings.address_relays, "Ballots and posts with a host key, from one address");
  add_rate(command, "address-items", settings.address_items, "New items from one address");
  add_rate(command, "address-guesses", settings.address_guesses, "Wrong join codes from one address");
  add_rate(command, "voter-writes", settings.voter_writes, "Writes by one voter, or by the hosts of one item");
}

void add_data(CLI::App& command, Settings& settings) {
  settings.data = default_data_folder();
  add(command, "data", settings.data, "The folder for keys and data")
      ->type_name("DIR")
      ->check([](const std::string& path) { return path.empty() ? "must name a folder" : ""; });
}

void add_settings(CLI::App& command, Settings& settings) {
  add_data(command, settings);
  settings.gateways = default_gateways();
  add(command, "listen", settings.listen, "Where to serve HTTP and WebSockets")
      ->type_name("HOST:PORT")
      ->check(parses(ListenAddress::parse));
  add(command, "tls-cert", settings.tls_cert, "A PEM certificate chain: serve HTTPS, and take up each renewal")
      ->type_name("FILE");
  add(command, "tls-key", settings.tls_key, "Its PEM key")->type_name("FILE");
  add(command, "http-listen", settings.http_listen,
      "With HTTPS, where to redirect plain HTTP and answer ACME challenges")
      ->type_name("HOST:PORT")
      ->check(parses([](const std::string& text) { text.empty() ? void() : void(ListenAddress::parse(text)); }));
  add(command, "acme-folder", settings.acme_folder, "The webroot that certbot or lego writes its challenges to")
      ->type_name("DIR");
  add(command, "public-url", settings.public_url, "The address that links and QR codes use")
      ->type_name("URL")
      ->check(check_url);
  add_list(command, "trusted-proxies", settings.trusted_proxies,
           "Addresses or ranges whose X-Forwarded-For is believed")
      ->type_name("RANGE,...")
      ->check(parses(check_proxy));
  add(command, "gateways", settings.gateways, "How many gateways share the port on this machine")
      ->check(CLI::Range(0, 64));
  add(command, "gateway-index", settings.gateway_index, "Which of them this gateway is, from 0")
      ->check(CLI::Range(0, 63));
  add_list(command, "bus-listen", settings.bus_listen, "Where gateways take other machines' workers, from this port up")
      ->type_name("tcp://HOST:PORT");
  add_list(command, "bus-connect", settings.bus_connect, "Gateways on other machines for the workers to serve")
      ->type_name("tcp://HOST:PORT");
  add_list(command, "stages", settings.stages, "The stages that up runs on this machine")
      ->check(CLI::IsMember(Settings().stages));
  add_list(command, "nats", settings.nats, "NATS servers to replicate storage through, nearest first")
      ->type_name("nats://HOST:PORT");
  add(command, "nats-ca", settings.nats_ca, "Use TLS to NATS, and trust the certificates in this file")
      ->type_name("FILE");
  add_size(command, "nats-retention-bytes", settings.nats_retention_bytes, "How much of the stream NATS keeps")
      ->check([](const std::string& text) { return parse_size(text) >= 4 << 20 ? "" : "must be at least 4MB"; });
  add(command, "nats-test-cluster", settings.nats_test_cluster, "Accept NATS servers that acknowledge before syncing");
  add_size(command, "diff-log-bytes", settings.diff_log_bytes, "The size past which old diffs are dropped");
  add(command, "diff-log-seconds", settings.diff_log_seconds, "The age past which they are dropped")
      ->check(CLI::Range(1, 1'000'000'000));
  command.add_flag("--rebuild", settings.rebuild, "Have the tabulator and the indexer derive every item again");
  add_limits(command, settings);
}

void set_option(CLI::Option& option, const std::string& value) {
  option.add_result(value);
  option.run_callback();
}

// Every line is checked against all the settings, even one that this command does not take or that is overridden.
void apply_config(CLI::App& command, const std::string& path) {
  const auto lines = parse_config(read_file(path));
  if (!lines) throw std::runtime_error(path + ", line " + lines.error().message);
  CLI::App all;
  all.set_help_flag();
  Settings unused;
  add_settings(all, unused);
  for (const ConfigLine& line : *lines) {
    const std::string place = path + ", line " + std::to_string(line.number) + ": ";
    CLI::Option* known = all.get_option_no_throw("--" + line.name);
    if (known == nullptr) {
      throw std::runtime_error(place + "no setting is called " + in_quotes(line.name) +
                               ". `plenum up --help` lists them.");
    }
    try {
      set_option(*known, line.value);
    } catch (const CLI::Error& failure) {
      throw std::runtime_error(place + failure.what());
    }
    CLI::Option* own = command.get_option_no_throw("--" + line.name);
    if (own != nullptr && own->count() == 0) set_option(*own, line.value);
  }
}

// CLI11 runs this after it has read the flags and the environment.
void add_config(CLI::App& command) {
  // Without this, commands that were not chosen read the environment too, and overwrite the flags of the one that was.
  command.parse_complete_callback([] {});
  const auto apply = [&command](const std::string& path) { apply_config(command, path); };
  named(command.add_option_function<std::string>("--config", apply, "A file of settings, as lines of name = value"))
      ->type_name("FILE")
      ->check(CLI::ExistingFile.description(""));
}

}  // namespace

void add_data_option(CLI::App& command, Settings& settings) {
  add_data(command, settings);
  add_config(command);
}

void add_server_options(CLI::App& command, Settings& settings) {
  add_settings(command, settings);
  add_config(command);
}

}  // namespace plenum
