#include "cli/service.h"

#include <systemd/sd-daemon.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "gateway/net/server.h"
#include "storage/progress.h"

namespace plenum {
namespace {

// The children of an `up` that was killed a moment ago may still hold the port.
constexpr int port_attempts = 20;
constexpr int port_pause_us = 50'000;

// Gateways that share a port would share it with another instance too. A lone listener is refused.
void check_port(Settings settings) {
  settings.gateways = 1;
  for (int attempt = 1;; ++attempt) {
    try {
      listen_on(settings);
      return;
    } catch (const std::system_error& failure) {
      if (failure.code() != std::errc::address_in_use || attempt == port_attempts) throw;
      usleep(port_pause_us);
    }
  }
}

}  // namespace

void report_to_systemd(EventLoop& loop) {
  loop.after(0, [] { sd_notify(0, "READY=1"); });
  if (uint64_t limit_us = 0; sd_watchdog_enabled(0, &limit_us) > 0) {
    loop.every(static_cast<int64_t>(limit_us / 4000) + 1, [] { sd_notify(0, "WATCHDOG=1"); });
  }
}

void check_before_starting(const Settings& settings) {
  if (settings.gateways > 0 && std::ranges::count(settings.stages, "gateway") > 0) check_port(settings);
  if (!Store::exists(settings.data + "/store")) return;
  Store store(settings.data + "/store", Store::Access::read_only);
  store.begin_reading();
  Progress::load(store);
}

}  // namespace plenum
