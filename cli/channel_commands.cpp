#include "cli/channel_commands.h"

#include <CLI/CLI.hpp>

#include "cli/bus_client.h"
#include "cli/output.h"
#include "cli/status.h"
#include "common/json.h"
#include "gateway/channels/diffs.h"

namespace plenum {
namespace {

struct Arguments {
  std::string account = "admin";
  std::string name;  // of the channel or the node
  std::string json;
  int64_t since = -1;
  int64_t count = 0;
};

// When its gateway restarts or goes, it subscribes again from the last seq that it printed. What arrives before that is
// confirmed belongs to an earlier subscription, and will come again. A node starts with a snapshot, but diffs need a
// seq to go on from before the first has come.
void tail(const Settings& settings, Arguments arguments) {
  BusClient client(settings, arguments.account);
  std::optional<size_t> followed;
  bool confirmed = false;
  int64_t printed = 0;
  const auto subscribe = [&] {
    const Value options = Value::object({{"since", arguments.since < 0 ? Value() : arguments.since}});
    client.call(*followed, "#subscribe", Value::object({{"channel", arguments.name}, {"data", options}}),
                [&](const Value&) {
                  confirmed = true;
                  std::cerr << "Following " << arguments.name << '\n';
                });
  };
  client.on_change = [&](size_t changed) {
    if (followed && changed != followed) return;
    client.forget_calls();
    confirmed = false;
    followed = client.links().is_alive(changed) ? changed : client.links().first_alive();
    if (!followed) return;
    if (arguments.since >= 0 || arguments.name != diff_channel) return subscribe();
    const Value read = Value::object({{"channel", "poll/get"}, {"data", Value::object({{"node", "home"}})}});
    client.call(*followed, "#publish", read, [&](const Value& home) {
      arguments.since = home["seq"].integer();
      subscribe();
    });
  };
  client.on_message = [&](const Value& message) {
    if (!confirmed || (arguments.count > 0 && printed == arguments.count)) return;
    if (message["seq"].type() == Type::integer) arguments.since = message["seq"].integer();
    if (printed > 0 && output_is_terminal()) std::cout << '\n';
    print_value(message);
    if (++printed == arguments.count || !std::cout) client.stop();
  };
  client.run();
}

void publish(const Settings& settings, const Arguments& arguments) {
  const auto message =
      from_json(arguments.json == "-" ? std::string(std::istreambuf_iterator<char>(std::cin), {}) : arguments.json);
  if (!message) throw std::runtime_error(message.error().message);
  const Value answer = publish_once(settings, arguments.account, arguments.name, *message);
  print_value(answer.is_null() ? Value::object() : answer);
}

}  // namespace

void add_channel_commands(CLI::App& app, Settings& settings) {
  const auto given = std::make_shared<Arguments>();
  const auto command = [&](const std::string& name, const std::string& help, std::function<void()> run) {
    CLI::App* added = app.add_subcommand(name, help)->group("On a running server")->callback(std::move(run));
    add_data_option(*added, settings);
    added->add_option("--account", given->account, "The account to act as")->capture_default_str();
    return added;
  };

  CLI::App* follow = command("tail", "Print a channel's messages", [&settings, given] { tail(settings, *given); });
  follow->add_option("channel", given->name, "Such as poll/diff or poll/nodes/ID")->required();
  follow->add_option("--since", given->since, "Replay what came after this seq")->check(CLI::NonNegativeNumber);
  follow->add_option("--count", given->count, "Stop after this many messages")->check(CLI::PositiveNumber);

  command("get", "Print a node",
          [&settings, given] {
            print_value(publish_once(settings, given->account, "poll/get", Value::object({{"node", given->name}})));
          })
      ->add_option("node", given->name, "Such as ID or ID/tally")
      ->required();

  CLI::App* send =
      command("publish", "Publish a message, and print the answer", [&settings, given] { publish(settings, *given); });
  send->add_option("channel", given->name, "Such as poll/vote or poll/put")->required();
  send->add_option("json", given->json, "The message, or - for standard input")->required();

  command("status", "Show each stage, its lag and the sockets",
          [&settings, given] { show_status(settings, given->account); });
}

}  // namespace plenum
