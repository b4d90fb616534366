#include "validator/run.h"

#include "bus/links.h"
#include "common/clock.h"
#include "common/limits.h"
#include "validator/validator.h"
#include "validator/wary_clock.h"

namespace plenum {

void run_validator(EventLoop& loop, const Settings& settings) {
  Validator validator(load_secret(settings.data), load_signer(settings.data, "validator"),
                      load_accounts(settings.data));
  WaryClock clock;
  const auto now_ms = [&] { return clock.read(wall_ms(), uptime_ms()); };
  loop.every(limits::heartbeat_ms, now_ms);
  bus::Links links(loop, settings, "validator", {.message = [&](size_t gateway, const bus::Frames& frames) {
                     if (frames.size() != 2) return;
                     if (frames[0] == bus::tag::gossip) links.send_to_all_but(gateway, {frames[0], frames[1]});
                     if (frames[0] != bus::tag::raw) return;
                     const auto checked = validator.check(frames[1], now_ms(), random_bytes(sizeof(ShortDigest)));
                     links.send(gateway, {bus::tag::validated, checked.verdict, checked.signed_batch});
                   }});
  loop.run();
}

}  // namespace plenum
