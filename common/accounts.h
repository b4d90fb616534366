// The keys and accounts in a data folder.
//
//   keys/secret          the instance's secret
//   keys/NAME.key        an account's private key, and what it needs to sign in on the bus
//   accounts/NAME.json   an account's public key and grants
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/crypto.h"

namespace plenum {

struct Account {
  std::string name;
  std::string public_key;
  bool admin = false;
  // Channel names. One that ends in "*" stands for all that start that way.
  std::vector<std::string> subscribe;
  std::vector<std::string> publish;

  bool may_subscribe(std::string_view channel) const;
  bool may_publish(std::string_view channel) const;
  bool operator==(const Account& other) const = default;
};

using Accounts = std::map<std::string, std::shared_ptr<const Account>, std::less<>>;

// Makes the folder, the secret, the stages' accounts and "admin", unless it has keys already.
void prepare_data_folder(const std::string& data);
// Gives `account` a new key pair, and writes both of its files.
void create_account(const std::string& data, Account account);
void delete_account(const std::string& data, std::string_view name);
std::string key_path(const std::string& data, std::string_view name);

Secret load_secret(const std::string& data);
Signer load_signer(const std::string& data, std::string_view name);
Account load_account(const std::string& data, std::string_view name);
// Logs and skips a damaged file.
Accounts load_accounts(const std::string& data);

// On a local bus socket, an account's password is its signature of a fixed text, in hex.
std::string bus_password(const Signer& signer);
bool is_bus_password(const Account& account, std::string_view password);

}  // namespace plenum
