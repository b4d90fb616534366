#pragma once

#include "common/event_loop.h"
#include "common/settings.h"

namespace plenum {

void run_storage(EventLoop& loop, const Settings& settings);

}  // namespace plenum
