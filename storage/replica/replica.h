// Storage as one of several: it appends its gateways' batches to the stream, and applies what the stream gives back.
// It has no sockets and no clock.
//
// A replica appends a bus::StreamEntry whenever it has writes, reads or nothing but a heartbeat, and seeing it come
// back proves three things: a quorum has the writes, the replica has applied everything that was acknowledged before
// the reads arrived, and it is in touch with the stream.
#pragma once

#include <deque>

#include "bus/stream.h"
#include "storage/replica/parts.h"
#include "storage/storage.h"

namespace plenum::replica {

class Replica {
 public:
  struct Wires {
    std::function<void(std::string_view message)> append;
    // Only while it is serving, and then at least once a heartbeat.
    std::function<void(Outcome& outcome)> tell_gateways;
  };

  // `storage` saves `bookmark`. `name` tells the replicas apart, and stays the same over a restart.
  Replica(Storage& storage, Bookmark& bookmark, std::string name, uint64_t incarnation, Wires wires);

  void take_batch(Delivery delivery);
  // Every message from `bookmark.reread_from` on, in order. This and `pump` throw Disagreement.
  void take_message(Position position, std::string_view message, int64_t now_ms);
  // Applies what has come, and appends what is waiting. Returns when it next wants to.
  int64_t pump(int64_t now_ms);

  // It is up to date, and the other replicas bear it out.
  bool is_serving(int64_t now_ms) const { return is_in_touch(now_ms) && !in_doubt_; }
  // The replicas that have made something else of the stream, or nothing.
  std::string dissenters() const;

 private:
  struct Appended {
    uint64_t number;
    int64_t sent_ms;
    std::vector<Delivery> reads;
  };
  struct Verdict {
    bool agrees;
    int64_t heard_ms;
  };

  bool is_in_touch(int64_t now_ms) const;
  void append(int64_t now_ms);
  void take_entry(const Joiner::Entry& entry);
  void apply(int64_t now_ms);
  void weigh_claims(int64_t now_ms);

  Storage& storage_;
  Bookmark& bookmark_;
  std::string name_;
  uint64_t incarnation_;
  Wires wires_;

  bus::ListWriter<bus::StreamedBatch> waiting_writes_;
  std::vector<Delivery> waiting_reads_;
  uint64_t last_number_ = 0;
  int64_t appended_ms_ = 0;
  std::deque<Appended> on_their_way_;
  std::optional<int64_t> current_as_of_ms_;  // when it sent the last entry that has come back

  Joiner joiner_;
  std::vector<Delivery> ready_;
  size_t ready_bytes_ = 0;
  bool has_read_ = false;  // since it last applied
  std::map<std::string, Claim> claims_;
  std::map<std::string, Verdict> verdicts_;
  bool in_doubt_ = false;
  Document document_;
};

}  // namespace plenum::replica
