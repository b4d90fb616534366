#include "common/accounts.h"

#include <unistd.h>
#include <zmq.h>

#include <algorithm>
#include <stdexcept>

#include "common/encoding.h"
#include "common/files.h"
#include "common/format.h"
#include "common/json.h"
#include "common/log.h"
#include "common/text.h"

namespace plenum {
namespace {

constexpr std::string_view login_text = "plenum bus login";
constexpr std::string_view account_suffix = ".json";

bool any_covers(const std::vector<std::string>& grants, std::string_view channel) {
  return std::any_of(grants.begin(), grants.end(), [&](std::string_view grant) {
    return grant.ends_with('*') ? channel.starts_with(grant.substr(0, grant.size() - 1)) : channel == grant;
  });
}

std::string account_path(const std::string& data, std::string_view name) {
  return data + "/accounts/" + std::string(name) + std::string(account_suffix);
}

Value read_json_file(const std::string& path) {
  auto content = from_json(read_file(path));
  if (!content) throw std::runtime_error(path + ": " + content.error().message);
  return std::move(*content);
}

Digest key_in(const std::string& path, std::string_view hex) {
  const auto key = Digest::from(from_hex(trim_spaces(hex)).value_or(""));
  if (!key) throw std::runtime_error(path + " holds no key of 64 hex digits");
  return key;
}

std::string to_z85(std::string_view key) {
  std::string text(key.size() * 5 / 4, '\0');
  zmq_z85_encode(text.data(), reinterpret_cast<const uint8_t*>(key.data()), key.size());
  return text;
}

}  // namespace

bool Account::may_subscribe(std::string_view channel) const { return admin || any_covers(subscribe, channel); }

bool Account::may_publish(std::string_view channel) const { return admin || any_covers(publish, channel); }

void prepare_data_folder(const std::string& data) {
  check_format(data);
  for (const char* folder : {"", "/keys", "/accounts", "/run"}) make_private_folder(data + folder);
  const Descriptor lock = lock_file(data + "/run/keys.lock");
  if (!path_exists(data + "/format")) write_format(data);
  if (path_exists(data + "/keys/secret")) return;
  if (path_exists(data + "/store")) throw std::runtime_error(data + " has a store but no keys/secret: restore it");
  for (const char* name : {"gateway", "validator", "storage"}) create_account(data, {.name = name});
  for (const char* name : {"tabulator", "indexer"}) {
    create_account(data, {.name = name, .subscribe = {"poll/diff", "poll/nodes/*"}});
  }
  create_account(data, {.name = "admin", .admin = true});
  write_private_file(data + "/keys/secret", to_hex(random_bytes(sizeof(Digest))) + '\n');
}

void create_account(const std::string& data, Account account) {
  const auto seed = Digest::from(random_bytes(sizeof(Digest)));
  const Signer signer(seed);
  account.public_key = signer.public_key();
  const std::string server = account.name == "gateway" ? account.public_key : load_account(data, "gateway").public_key;
  const Value key = Value::object({{"name", account.name},
                                   {"seed", to_hex(seed.view())},
                                   {"password", bus_password(signer)},
                                   {"curvePublicKey", to_z85(curve_public_key(account.public_key))},
                                   {"curveSecretKey", to_z85(signer.curve_secret_key())},
                                   {"curveServerKey", to_z85(curve_public_key(server))}});
  write_private_file(key_path(data, account.name), to_json(key) + '\n');
  const Value entry = Value::object({{"publicKey", to_hex(account.public_key)},
                                     {"admin", account.admin},
                                     {"subscribe", Value::array_of(account.subscribe)},
                                     {"publish", Value::array_of(account.publish)}});
  write_private_file(account_path(data, account.name), to_json(entry) + '\n');
}

void delete_account(const std::string& data, std::string_view name) {
  for (const std::string& path : {account_path(data, name), key_path(data, name)}) {
    if (unlink(path.c_str()) != 0 && errno != ENOENT) throw_errno("cannot delete " + path);
  }
  sync_folder(data + "/accounts");
}

std::string key_path(const std::string& data, std::string_view name) {
  return data + "/keys/" + std::string(name) + ".key";
}

Secret load_secret(const std::string& data) {
  const std::string path = data + "/keys/secret";
  return Secret(key_in(path, read_file(path)));
}

Signer load_signer(const std::string& data, std::string_view name) {
  const std::string path = key_path(data, name);
  return Signer(key_in(path, read_json_file(path)["seed"].text()));
}

Account load_account(const std::string& data, std::string_view name) {
  const std::string path = account_path(data, name);
  const Value entry = read_json_file(path);
  Account account{std::string(name), std::string(key_in(path, entry["publicKey"].text()).view()),
                  entry["admin"].flag()};
  for (const Value& grant : entry["subscribe"].items()) account.subscribe.emplace_back(grant.text());
  for (const Value& grant : entry["publish"].items()) account.publish.emplace_back(grant.text());
  return account;
}

Accounts load_accounts(const std::string& data) {
  Accounts accounts;
  for (std::string name : names_in(data + "/accounts")) {
    if (!name.ends_with(account_suffix)) continue;
    name.resize(name.size() - account_suffix.size());
    try {
      accounts.emplace(name, std::make_shared<Account>(load_account(data, name)));
    } catch (const std::exception& failure) {
      log::warn("account skipped", {{"reason", failure.what()}});
    }
  }
  return accounts;
}

std::string bus_password(const Signer& signer) { return to_hex(signer.sign(login_text)); }

bool is_bus_password(const Account& account, std::string_view password) {
  return verify_signature(account.public_key, login_text, from_hex(password).value_or(""));
}

}  // namespace plenum
