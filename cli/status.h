#pragma once

#include "common/settings.h"

namespace plenum {

// Asks each gateway of this machine, and prints {"ready", "seq", "sockets", "stages"}. Then throws if a stage is down.
void show_status(const Settings& settings, const std::string& account);

}  // namespace plenum
