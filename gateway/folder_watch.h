#pragma once

#include <string>

#include "common/event_loop.h"

namespace plenum {

// Calls `changed` when a file is moved into the folder or deleted from it, for as long as the descriptor is kept.
// A system that has no watches to spare gives no descriptor, so callers also look from time to time.
Descriptor watch_folder(EventLoop& loop, const std::string& path, EventLoop::Task changed);

}  // namespace plenum
