#pragma once

#include "common/event_loop.h"
#include "common/settings.h"

namespace plenum {

void run_tabulator(EventLoop& loop, const Settings& settings);
void run_indexer(EventLoop& loop, const Settings& settings);

}  // namespace plenum
