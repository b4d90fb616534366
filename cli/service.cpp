#include "cli/service.h"

#include <systemd/sd-daemon.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "common/accounts.h"
#include "common/clock.h"
#include "common/files.h"
#include "gateway/net/certificate.h"
#include "gateway/net/listener.h"

namespace plenum {
namespace {

// The children of an `up` that was killed a moment ago may still hold the port, or the store, which is slower to free.
constexpr int64_t port_patience_ms = 1000;
constexpr int64_t store_patience_ms = 10'000;
constexpr int pause_us = 10'000;

// Gateways that share a port would share it with another instance too. A lone listener is refused.
void check_port(const std::string& where) {
  for (const int64_t end_ms = steady_ms() + port_patience_ms;; usleep(pause_us)) {
    try {
      listen_on(where, false);
      return;
    } catch (const std::system_error& failure) {
      if (failure.code() != std::errc::address_in_use || steady_ms() > end_ms) throw;
    }
  }
}

void wait_for_store(const std::string& data) {
  for (const int64_t end_ms = steady_ms() + store_patience_ms; !try_lock_file(data + "/run/storage.lock");
       usleep(pause_us)) {
    if (steady_ms() > end_ms) throw std::runtime_error("another storage process is using " + data);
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
  if (std::ranges::count(settings.stages, "storage") > 0) wait_for_store(settings.data);
  if (std::ranges::count(settings.stages, "gateway") == 0 || settings.gateways == 0) return;
  const Certificate checked(settings, load_secret(settings.data));
  check_port(settings.listen);
  if (!settings.http_listen.empty()) check_port(settings.http_listen);
}

}  // namespace plenum
