// `plenum up --demo`: a sample room with a simulated audience, driven through the public API.
#pragma once

#include <thread>

#include "common/settings.h"

namespace plenum {

// Waits for the server, makes a new room, prints its links, and plays the audience until the thread is destroyed.
std::jthread start_demo(const Settings& settings);

}  // namespace plenum
