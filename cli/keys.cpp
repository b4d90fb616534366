#include "cli/keys.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "common/accounts.h"
#include "common/encoding.h"
#include "common/json.h"
#include "common/key_transfer.h"
#include "storage/replica/nats.h"

namespace plenum {
namespace {

// NATS cannot put a variable inside a URL, so the routes are made here too.
void print_nats_variables(const Secret& secret, const std::vector<std::string>& servers) {
  const std::string route_password = to_hex(secret.derive("nats route password").view());
  Value routes = Value::array();
  for (const std::string& server : servers) routes.push("nats-route://route:" + route_password + ('@' + server));
  std::cout << "PLENUM_PASSWORD: " << to_json(replica::nats_password(secret))
            << "\nROUTE_PASSWORD: " << to_json(route_password) << "\nROUTES: " << to_json(routes) << '\n';
}

}  // namespace

void add_keys_commands(CLI::App& app, Settings& settings) {
  CLI::App* keys = app.add_subcommand("keys", "Give other machines this instance's keys")->require_subcommand(1);
  const auto add = [&](const std::string& name, const std::string& help, std::function<void()> run) {
    CLI::App* command = keys->add_subcommand(name, help)->callback(std::move(run));
    add_data_option(*command, settings);
    return command;
  };
  add("init", "Create the data folder and its keys, and start nothing", [&] { prepare_data_folder(settings.data); });
  add("export", "Print the keys and accounts, which are secret",
      [&] { std::cout << export_keys(settings.data) << '\n'; });
  add("import", "Take what export printed, from standard input",
      [&] { import_keys(settings.data, std::string(std::istreambuf_iterator<char>(std::cin), {})); });
  const auto servers = std::make_shared<std::vector<std::string>>();
  add("nats", "Print the passwords and routes for the NATS servers' configuration",
      [&settings, servers] { print_nats_variables(load_secret(settings.data), *servers); })
      ->add_option("servers", *servers, "Where each NATS server listens for the others")
      ->type_name("HOST:PORT")
      ->required();
}

}  // namespace plenum
