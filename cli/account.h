#pragma once

#include "cli/options.h"

namespace plenum {

// plenum account add, list, token and revoke. They work on the data folder, whether or not the server is running.
void add_account_commands(CLI::App& app, Settings& settings);
// Throws unless the account exists and is not a stage's.
void require_outside_account(const std::string& data, const std::string& name);

}  // namespace plenum
