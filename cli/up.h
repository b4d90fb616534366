// `plenum up`: runs each stage as a child process, and restarts any that dies.
#pragma once

#include <string>
#include <vector>

#include "common/settings.h"

namespace plenum {

// Each stage is started with `arguments`, less --demo. Returns the exit status.
int run_up(const Settings& settings, const std::vector<std::string>& arguments, bool demo);

}  // namespace plenum
