// `plenum keys`: what other machines and NATS servers need in order to join an instance.
#pragma once

#include "cli/options.h"

namespace plenum {

void add_keys_commands(CLI::App& app, Settings& settings);

}  // namespace plenum
