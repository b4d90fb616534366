// `plenum up`: runs each stage as a child process, and restarts any that dies.
#pragma once

#include <string>
#include <vector>

#include "common/settings.h"

namespace plenum {

// Set for its children. Ctrl-C reaches them too, and workers must leave it to `up` to stop them after the gateways.
constexpr const char* under_up_variable = "PLENUM_UNDER_UP";

// Each stage is started with `arguments`, less --demo. Returns the exit status.
int run_up(const Settings& settings, const std::vector<std::string>& arguments, bool demo);

}  // namespace plenum
