#include "cli/account.h"

#include <CLI/CLI.hpp>

#include "cli/output.h"
#include "common/clock.h"
#include "common/encoding.h"
#include "common/files.h"
#include "common/format.h"
#include "gateway/identities.h"

namespace plenum {
namespace {

constexpr size_t most_name_characters = 40;

std::string check_name(const std::string& name) {
  const bool plain = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
  if (plain && !name.empty() && name.size() <= most_name_characters) return "";
  return "must be 1 to " + std::to_string(most_name_characters) + " lower-case letters, digits, - or _";
}

std::string check_grant(const std::string& grant) {
  const bool plain = std::all_of(grant.begin(), grant.end(), [](char byte) { return byte > ' ' && byte <= '~'; });
  if (plain && !grant.empty() && grant.find('*') >= grant.size() - 1) return "";
  return "must be a channel's name in ASCII without spaces, with * only at its end";
}

std::string check_publish_grant(const std::string& grant) {
  if (!grant.starts_with("poll/")) return check_grant(grant);
  return "must be outside poll/: anyone may publish on poll/vote, poll/put and poll/get, and only stages on the rest";
}

Accounts accounts_in(const std::string& data) {
  require_instance(data);
  return load_accounts(data);
}

std::shared_ptr<const Account> find_account(const std::string& data, const std::string& name) {
  const Accounts accounts = accounts_in(data);
  const auto found = accounts.find(name);
  if (found == accounts.end()) throw std::runtime_error("there is no account " + name + ": see plenum account list");
  return found->second;
}

Value describe(const Account& account) {
  return Value::object({{"name", account.name},
                        {"admin", account.admin},
                        {"subscribe", Value::array_of(account.subscribe)},
                        {"publish", Value::array_of(account.publish)}});
}

void add_account(const std::string& data, const Account& account) {
  prepare_data_folder(data);
  const Descriptor lock = lock_file(data + "/run/keys.lock");
  if (load_accounts(data).contains(account.name)) {
    throw std::runtime_error("the account " + account.name + " exists: revoke it first, or choose another name");
  }
  create_account(data, account);
  print_value(describe(account).add("keyFile", key_path(data, account.name)));
}

void list_accounts(const std::string& data) {
  Value rows = Value::array();
  for (const auto& [name, account] : accounts_in(data)) {
    rows.push(describe(*account).add("publicKey", to_hex(account->public_key)));
  }
  print_table(rows);
}

void revoke_account(const std::string& data, const std::string& name) {
  require_outside_account(data, name);
  delete_account(data, name);
}

std::string token_of_account(const std::string& data, const std::string& name) {
  const auto account = find_account(data, name);
  const Identities identities(load_secret(data), {});
  return identities.token_for(identities.identity_of(account), wall_ms());
}

}  // namespace

void require_outside_account(const std::string& data, const std::string& name) {
  find_account(data, name);
  for (const std::string_view stage : stage_names) {
    if (name == stage) throw std::runtime_error(name + " is a stage's account, which only the server may use");
  }
}

void add_account_commands(CLI::App& app, Settings& settings) {
  CLI::App* group = app.add_subcommand("account", "Manage the accounts of workers and operators");
  group->require_subcommand(1);
  add_data_option(*group, settings);
  const auto account = std::make_shared<Account>();
  const auto command = [&](const std::string& name, const std::string& help, std::function<void()> run) {
    CLI::App* added = group->add_subcommand(name, help)->fallthrough()->callback(std::move(run));
    added->footer("--data DIR names the folder for keys and data.");
    if (name != "list") added->add_option("name", account->name, "The account's name")->required()->check(check_name);
    return added;
  };

  CLI::App* add = command("add", "Make an account", [&settings, account] { add_account(settings.data, *account); });
  add->add_flag("--admin", account->admin, "May read every channel and act on any item");
  add->add_option("--subscribe", account->subscribe, "Channels that it may read in full. A last * matches anything")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(check_grant);
  add->add_option("--publish", account->publish, "Channels outside poll/ that it may publish on")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(check_publish_grant);
  command("list", "Show every account and its grants", [&settings] { list_accounts(settings.data); });
  command("token", "Print a token that signs the account in",
          [&settings, account] { std::cout << token_of_account(settings.data, account->name) << '\n'; });
  command("revoke", "Delete the account, and cut off its connections",
          [&settings, account] { revoke_account(settings.data, account->name); });
}

}  // namespace plenum
