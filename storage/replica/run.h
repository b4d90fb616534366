#pragma once

#include "common/event_loop.h"
#include "common/settings.h"

namespace plenum::replica {

// The storage stage, when the settings name NATS servers.
void run(EventLoop& loop, const Settings& settings);

}  // namespace plenum::replica
