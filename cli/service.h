// What a stage or `up` owes to whoever started it.
#pragma once

#include "common/event_loop.h"
#include "common/settings.h"

namespace plenum {

// Under systemd, reports readiness once the loop runs, and feeds the watchdog from it. Otherwise it does nothing.
void report_to_systemd(EventLoop& loop);
// Throws if the port is taken or the store can't be served, so that `up` fails before it starts anything.
void check_before_starting(const Settings& settings);

}  // namespace plenum
