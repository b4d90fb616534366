#pragma once

#include "cli/options.h"

namespace plenum {

// plenum account add, list, token and revoke. They work on the data folder, whether or not the server is running.
void add_account_commands(CLI::App& app, Settings& settings);
// A JWT that signs the account in.
std::string token_of_account(const std::string& data, const std::string& name);

}  // namespace plenum
