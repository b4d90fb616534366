// Each setting, declared once: its flag, its environment variable, its line in a config file and its help.
// A flag overrides the environment, which overrides the file.
#pragma once

#include "common/settings.h"

namespace CLI {
class App;
}

namespace plenum {

// Both add --config too.
void add_data_option(CLI::App& command, Settings& settings);
// All of them. `up` passes its arguments on to the stages, so each stage takes them all.
void add_server_options(CLI::App& command, Settings& settings);

}  // namespace plenum
