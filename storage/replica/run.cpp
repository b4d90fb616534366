#include "storage/replica/run.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <filesystem>

#include "bus/links.h"
#include "common/accounts.h"
#include "common/encoding.h"
#include "common/limits.h"
#include "common/log.h"
#include "common/metrics.h"
#include "storage/backup.h"
#include "storage/cap.h"
#include "storage/replica/replica.h"
#include "storage/replica/stream.h"

namespace plenum::replica {
namespace {

constexpr int64_t complaint_interval_ms = 10'000;
constexpr metrics::Metric serving{metrics::Sort::gauge, "replica_serving", "1 while the replica is up to date"};
constexpr metrics::Metric position{metrics::Sort::gauge, "replica_position", "The last stream message that it applied"};

std::string name_of_replica(const Settings& settings) {
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), HOST_NAME_MAX);
  return host.data() + (':' + std::filesystem::canonical(settings.data).string());
}

class ReplicaProcess {
 public:
  ReplicaProcess(EventLoop& loop, const Settings& settings)
      : storage_(settings.data + "/store", load_account(settings.data, "validator").public_key,
                 {settings.diff_log_bytes, settings.diff_log_seconds * 1000}, &bookmark_),
        cap_(storage_, settings),
        replica_(storage_, bookmark_, name_of_replica(settings), random_number(),
                 {[this](std::string_view message) { stream_.append(message); },
                  [this](Outcome& outcome) { tell_gateways(outcome); }}),
        stream_(loop, settings, load_secret(settings.data), bookmark_,
                [this, &loop](Position position, std::string_view message) {
                  replica_.take_message(position, message, loop.now_ms());
                }),
        links_(loop, settings, "storage",
               {.message = [this](size_t gateway, const bus::Frames& frames) { receive(gateway, frames); },
                .status = [this](size_t) { return cap_.status(); }}),
        complained_ms_(loop.now_ms()) {
    storage_.evict_idle(loop.now_ms());
    loop.each_turn([this, &loop] { return replica_.pump(loop.now_ms()); });
    loop.every(limits::heartbeat_ms, [this, &loop] {
      storage_.evict_idle(loop.now_ms());
      if (!replica_.is_serving(loop.now_ms())) withdraw(loop.now_ms());
      serving.set(serving_ ? 1 : 0);
      position.set(static_cast<double>(bookmark_.position));
    });
  }

 private:
  void receive(size_t gateway, const bus::Frames& frames) {
    if (frames.size() != 3 || frames[0] != bus::tag::batch) return;
    replica_.take_batch({gateway, from_key(frames[1]), std::string(frames[2])});
  }

  void tell_gateways(Outcome& outcome) {
    if (!std::exchange(serving_, true)) log::info("replica serving", {{"position", bookmark_.position}});
    const bool cap_changed = cap_.has_changed();
    for (size_t gateway = 0; gateway < links_.size(); ++gateway) {
      if (cap_changed) links_.greet(gateway);
      if (!links_.is_spare(gateway)) links_.send(gateway, {bus::tag::commit, outcome.news, outcome.answers[gateway]});
    }
  }

  void withdraw(int64_t now_ms) {
    for (size_t gateway = 0; gateway < links_.size(); ++gateway) links_.send(gateway, {bus::tag::commit, "", ""});
    if (!std::exchange(serving_, false) && now_ms < complained_ms_ + complaint_interval_ms) return;
    complained_ms_ = now_ms;
    const std::string dissenters = replica_.dissenters();
    log::warn("replica not serving", {{"reason", dissenters.empty() ? stream_.trouble() : "differs from " + dissenters},
                                      {"position", bookmark_.position}});
  }

  Bookmark bookmark_;
  Storage storage_;
  StorageCap cap_;
  Replica replica_;
  Stream stream_;
  bus::Links links_;
  bool serving_ = false;
  int64_t complained_ms_;
};

}  // namespace

void run(EventLoop& loop, const Settings& settings) {
  // A store that was found wrong must not serve after a restart, when the evidence may be gone.
  const std::string verdict_path = settings.data + "/store/disagreement";
  const std::string advice = ". Replace " + settings.data + "/store with the store in a backup of a working replica";
  if (path_exists(verdict_path)) throw std::runtime_error("replica stopped: " + read_file(verdict_path) + advice);
  skip_restore(settings.data);
  try {
    ReplicaProcess process(loop, settings);
    loop.run();
  } catch (const Disagreement& disagreement) {
    if (disagreement.lasting) write_private_file(verdict_path, disagreement.what());
    throw std::runtime_error("replica stopped: " + (disagreement.what() + advice));
  }
}

}  // namespace plenum::replica
