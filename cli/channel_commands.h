#pragma once

#include "cli/options.h"

namespace plenum {

// plenum tail, get, publish and status, which talk to the server that runs on the data folder.
void add_channel_commands(CLI::App& app, Settings& settings);

}  // namespace plenum
