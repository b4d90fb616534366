#include "gateway/operations/retention.h"

#include <algorithm>

#include "bus/pages.h"
#include "common/clock.h"
#include "common/event_loop.h"
#include "common/log.h"
#include "common/metrics.h"
#include "gateway/identities.h"
#include "gateway/pipeline/requests.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr metrics::Metric expired{metrics::Sort::counter, "expired_items_total", "Items deleted by retention"};

constexpr int64_t check_interval_ms = 1000;
constexpr int64_t hour_ms = 60 * 60 * 1000;

}  // namespace

Retention::Retention(Services& services)
    : Client(services.clients), services_(services), clock_offset_ms_(wall_ms() - steady_ms()) {
  if (services.settings.retention_seconds == 0 || services.settings.gateway_index != 0) return;
  expired.add(0);
  caller.identity = services.identities.identity_of(std::make_shared<Account>(Account{"retention", "", true}));
  services.loop.every(check_interval_ms, [this] { check_time(); });
}

void Retention::check_time() {
  const int64_t now_ms = services_.loop.now_ms();
  const int64_t offset_ms = wall_ms() - steady_ms();
  // A clock that is wrong for a moment must not delete everything.
  if (offset_ms > std::exchange(clock_offset_ms_, offset_ms) + hour_ms) {
    log::warn("the clock has stepped forward: retention waits for an hour");
    next_sweep_ms_ = now_ms + hour_ms;
  }
  if (waiting_ > 0 || now_ms < next_sweep_ms_) return;
  next_sweep_ms_ = now_ms + std::min(services_.settings.retention_seconds * 100, hour_ms);
  next_.reset();
  ask_for_page();
}

void Retention::ask_for_page() {
  waiting_ = 1;
  const int64_t before_ms = steady_ms() + clock_offset_ms_ - services_.settings.retention_seconds * 1000;
  services_.requests.read(bus::request_for(bus::ListUnused{next_.value_or(""), before_ms}),
                          [this](View page) { delete_page(page); });
}

// An error has no items and no next page, so it ends the sweep.
void Retention::delete_page(View page) {
  if (bus::error_in(page)) next_sweep_ms_ = std::min(next_sweep_ms_, services_.loop.now_ms() + check_interval_ms);
  const auto unused = bus::read<bus::ItemPage>(page);
  next_ = unused.next;
  waiting_ += unused.items.size();
  for (const std::string& id : unused.items) services_.requests.write(*this, {}, "DELETE", deletion_path(id), {});
  finish_one();
}

void Retention::finish_one() {
  if (--waiting_ == 0 && next_) ask_for_page();
}

void Retention::answer(Call /*call*/, int /*http_status*/, View /*answer*/) {
  expired.add();
  finish_one();
}

void Retention::refuse(Call /*call*/, const Error& error) {
  if (error.code != Code::not_found) log::warn("retention could not delete an item", {{"reason", error.message}});
  finish_one();
}

}  // namespace plenum
