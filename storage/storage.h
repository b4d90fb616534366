// Applies each gateway's signed batches once and in order, commits them together, and answers reads. It is a
// deterministic function of its state and the next batch, and has no sockets and no clock.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "storage/announcements.h"
#include "storage/diff_log.h"

namespace plenum {

namespace replica {
class Bookmark;
}

struct Delivery {
  static constexpr size_t no_gateway = SIZE_MAX;

  size_t gateway;          // where the answers go
  uint64_t settled_below;  // the gateway wants no more of its batches below this counter
  std::string signed_batch;
};

// Packed: bus::News, and a List of bus::BatchAnswers.
struct Outcome {
  std::string news;
  std::map<size_t, std::string> answers;  // by gateway
};

class Storage {
 public:
  // A replica gives its bookmark, which is loaded now and saved with every commit. A replica never refuses a write for
  // want of room, since the others would accept it: `process` throws instead.
  Storage(const std::string& folder, std::string validator_key, DiffLog::Bounds bounds,
          replica::Bookmark* bookmark = nullptr);
  ~Storage();

  // Returns once the writes are synced. Reads see them. With no deliveries, the news is a heartbeat. Throws if it is
  // unknown whether the commit is on disk.
  Outcome process(std::span<const Delivery> deliveries);
  // Call it once, before `process`, unless this is a replica. `witnessed` is the newest seq that a running gateway has
  // seen, or 0. Unless that shows the store to be the one that was last served, it may be an older copy, and seq jumps.
  void resume(Seq witnessed, int64_t now_ms);
  void evict_idle(int64_t steady_now_ms);
  Seq seq() const;
  // What the items take up, without the diff log and the memos, which have bounds of their own.
  uint64_t content_bytes();
  // Those that have been set aside, with the reasons.
  std::map<std::string, std::string> damaged_items();

 private:
  struct State;
  struct Round;
  struct Opened;

  void load();
  void write(std::span<const Opened> batches, Round& round);
  void apply(const Opened& batch, Round& round);
  void forget_silent_gateways();
  void read(std::span<const Opened> batches, Round& round);

  bool is_new_;
  Store store_;
  std::string validator_key_;
  DiffLog::Bounds bounds_;
  replica::Bookmark* bookmark_;
  std::unique_ptr<State> state_;          // what is in memory: rebuilt after a commit that failed
  std::optional<Progress> unsaved_jump_;  // where the disk had no room for it
  std::vector<Document> documents_;
  // By incarnation. A batch that was refused for want of room must not land later, if a copy of it is on its way.
  std::map<uint64_t, uint64_t> refused_below_;
};

}  // namespace plenum
