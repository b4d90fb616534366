#include <malloc.h>
#include <sys/stat.h>
#include <sysexits.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/account.h"
#include "cli/channel_commands.h"
#include "cli/check.h"
#include "cli/items.h"
#include "cli/keys.h"
#include "cli/options.h"
#include "cli/rehearse/command.h"
#include "cli/service.h"
#include "cli/up.h"
#include "cli/verify.h"
#include "common/accounts.h"
#include "common/log.h"
#include "gateway/http/openapi.h"
#include "gateway/run.h"
#include "kinds/registry.h"
#include "storage/backup.h"
#include "storage/run.h"
#include "storage/store.h"
#include "tabulator/run.h"
#include "validator/run.h"

namespace plenum {
namespace {

void add_stage(CLI::App& app, Settings& settings, const std::string& name, const std::string& job,
               void (*run)(EventLoop&, const Settings&)) {
  CLI::App* command = app.add_subcommand(name, job)->group("Stages, each in the foreground");
  add_server_options(*command, settings);
  command->callback([&settings, name, run] {
    log::start(name);
    // Batches stay in the heap, where they cost no page faults. Slow readers' backlogs, whose holes would add up,
    // don't.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    prepare_data_folder(settings.data);
    EventLoop loop;
    if (std::getenv(under_up_variable) != nullptr) loop.on_signal({SIGINT}, [] {});
    report_to_systemd(loop);
    run(loop, settings);
  });
}

void add_backup_command(CLI::App& app, Settings& settings) {
  CLI::App* backup =
      app.add_subcommand("backup", "Copy a running or stopped instance; `up --data DEST` serves the copy");
  add_data_option(*backup, settings);
  const CLI::Option* destination = backup->add_option("DEST", "A new or empty folder")->required();
  backup->callback([&settings, destination] {
    write_backup(settings.data, destination->as<std::string>());
    std::cout << "Copied " << settings.data << " to " << destination->as<std::string>() << '\n';
  });
}

void add_item_commands(CLI::App& app, Settings& settings) {
  CLI::App* item = app.add_subcommand("item", "List, take over or delete polls, boards, canvases and rooms");
  item->require_subcommand(1);
  CLI::App* list = item->add_subcommand("list", "Print every item, as JSON in a pipe");
  add_data_option(*list, settings);
  list->callback([&settings] { list_items(settings); });
  const auto add = [&](const std::string& name, const std::string& help, auto run) {
    CLI::App* command = item->add_subcommand(name, help);
    add_server_options(*command, settings);
    const CLI::Option* id = command->add_option("ID", "The item's id")->required();
    command->callback([&settings, id, run] { run(settings, id->as<std::string>()); });
  };
  add("host-link", "Print the link that opens an item's console", print_host_link);
  add("delete", "Delete an item for good, through the running server", delete_item);
  CLI::App* erase = item->add_subcommand("erase", "Erase a post, or a nickname in a room, through the running server");
  add_server_options(*erase, settings);
  const CLI::Option* id = erase->add_option("ID", "The id of the post, or of the room")->required();
  const CLI::Option* nickname = erase->add_option("NICKNAME", "In a room, the nickname");
  erase->callback(
      [&settings, id, nickname] { erase_text(settings, id->as<std::string>(), nickname->as<std::string>()); });
}

int run(int argc, char** argv) {
  CLI::App app("Live polls, question boards and a shared canvas.", "plenum");
  app.set_version_flag("--version", PLENUM_VERSION);
  app.require_subcommand(1);
  Settings settings;
  int status = EXIT_SUCCESS;

  CLI::App* up = app.add_subcommand("up", "Run the whole server");
  add_server_options(*up, settings);
  bool demo = false;
  up->add_flag("--demo", demo, "Also open a sample room with a simulated audience")->disable_flag_override();
  up->callback([&] {
    log::start("up");
    status = run_up(settings, {argv + 2, argv + argc}, demo);
  });

  VerifyRequest audit;
  CLI::App* verify = app.add_subcommand("verify", "Recount a poll's audit file offline");
  verify->add_option("file", audit.file, "The audit file, or - for standard input")->required();
  verify->add_option("--key", audit.key, "The tabulator's public key in hex; by default the file's own is trusted");
  verify->add_option("--receipt", audit.receipt, "A receipt's voter, or INDEX:VOTER, to look up");
  verify->callback([&] { status = run_verify(audit); });

  app.add_subcommand("openapi", "Print the description of the HTTP API")->callback([] {
    std::cout << describe_api("/") << '\n';
  });

  CLI::App* check = app.add_subcommand("check", "Read a whole data folder, and name what is damaged");
  add_data_option(*check, settings);
  check->callback([&] { status = run_check(settings.data); });

  add_rehearse_command(app, status);
  add_account_commands(app, settings);
  add_keys_commands(app, settings);
  add_backup_command(app, settings);
  add_item_commands(app, settings);
  add_channel_commands(app, settings);

  add_stage(app, settings, "gateway", "Sockets, HTTP, permissions and fan-out", run_gateway);
  add_stage(app, settings, "validator", "Checks, stamps and signs requests", run_validator);
  add_stage(app, settings, "storage", "Merges writes into LMDB and emits diffs", run_storage);
  add_stage(app, settings, "tabulator", "Turns diffs into counts", run_tabulator);
  add_stage(app, settings, "indexer", "Turns diffs into sorted listings", run_indexer);

  CLI11_PARSE(app, argc, argv);
  return status;
}

}  // namespace
}  // namespace plenum

int main(int argc, char** argv) {
  // Past a limit on file size, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  umask(S_IRWXG | S_IRWXO);
  try {
    plenum::init_crypto();
    plenum::all_write_routes();  // which checks the kinds' declarations
    return plenum::run(argc, argv);
  } catch (const std::exception& failure) {
    std::cerr << "plenum: " << failure.what() << '\n';
    const bool is_stage = argc > 1 && std::string_view(argv[1]) == "storage";
    return is_stage && dynamic_cast<const plenum::StoreLost*>(&failure) != nullptr ? EX_DATAERR : EXIT_FAILURE;
  }
}
