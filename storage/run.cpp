#include "storage/run.h"

#include "bus/links.h"
#include "common/accounts.h"
#include "common/clock.h"
#include "common/encoding.h"
#include "common/key_transfer.h"
#include "common/limits.h"
#include "storage/backup.h"
#include "storage/cap.h"
#include "storage/replica/run.h"
#include "storage/soundness/repair.h"
#include "storage/storage.h"

namespace plenum {

void run_storage(EventLoop& loop, const Settings& settings) {
  const Descriptor lock = try_lock_file(settings.data + "/run/storage.lock");
  if (!lock) throw std::runtime_error("another storage process is using " + settings.data);
  prepare_store(settings.data, !settings.nats.empty(), wall_ms());
  if (!settings.nats.empty()) return replica::run(loop, settings);
  if (has_imported_keys(settings.data)) {
    throw std::runtime_error(settings.data + " has another machine's keys, and a store of its own would split the " +
                             "data: set --nats, or --stages gateway,validator");
  }
  finish_restore(settings.data, wall_ms());
  Storage storage(settings.data + "/store", load_account(settings.data, "validator").public_key,
                  {settings.diff_log_bytes, settings.diff_log_seconds * 1000});
  storage.evict_idle(loop.now_ms());

  StorageCap cap(storage, settings);

  std::vector<Delivery> waiting;
  size_t waiting_bytes = 0;
  std::function<void()> commit;
  const auto receive = [&](size_t gateway, const bus::Frames& frames) {
    if (frames.size() != 3 || frames[0] != bus::tag::batch) return;
    waiting.push_back({gateway, from_key(frames[1]), std::string(frames[2])});
    waiting_bytes += frames[2].size();
    if (waiting_bytes >= limits::commit_bytes) commit();
  };
  bus::Links links(loop, settings, "storage",
                   {.message = receive,
                    .status = [&](size_t) { return cap.status(); },
                    .changed =
                        [&](size_t) {
                          if (commit) commit();
                        }});
  bool has_resumed = false;
  commit = [&] {
    const auto witness = links.first_alive();
    if (!has_resumed && !witness) return;
    if (!std::exchange(has_resumed, true)) storage.resume(links.seq_of(*witness), wall_ms());
    Outcome outcome = storage.process(waiting);
    waiting.clear();
    waiting_bytes = 0;
    const bool cap_changed = cap.has_changed();
    for (size_t gateway = 0; gateway < links.size(); ++gateway) {
      if (cap_changed) links.greet(gateway);
      links.send(gateway, {bus::tag::commit, outcome.news, outcome.answers[gateway]});
    }
  };

  // All that is waiting goes in one commit, so the groups grow with the load and no timer is needed.
  loop.each_turn([&] {
    if (!waiting.empty()) commit();
    return never;
  });
  loop.every(limits::heartbeat_ms, [&] {
    commit();
    storage.evict_idle(loop.now_ms());
  });
  loop.run();
}

}  // namespace plenum
