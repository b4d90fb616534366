// Where reads, and writes that may be costly, wait for their turn to enter a lane.
#pragma once

#include <array>

#include "gateway/limits/turns.h"
#include "gateway/pipeline/sequencer.h"

namespace plenum {

class Admission;

// For a read that the gateway makes on behalf of subscribers.
struct Interest {
  std::function<bool()> holds;   // asked until the read starts. If it is false, nothing more is called
  std::function<void()> begins;  // the read is on its way
};

class Queues {
 public:
  struct Wires {
    Clients& clients;
    Sequencer& reads;
    Sequencer& writes;
    Admission* admission;
    std::function<int64_t()> now_ms;
    std::function<void(Ticket& ticket, View answer)> answer;
  };

  explicit Queues(Wires wires);

  // Each is answered, unless its client goes or its interest ends first. A caller's is refused if its turn does not
  // come in time, and the gateway's own wait for ever.
  void read(const Payer& payer, const bus::RawHead& head, View message_id, View body, Ticket ticket,
            Interest interest = {});
  void write(const Caller& caller, const bus::RawHead& head, View message_id, View body, Ticket ticket);
  int64_t pump();
  size_t waiting_writes() const { return writes_.waiting() + trusted_writes_.waiting(); }
  size_t waiting_reads() const { return reads_.waiting(); }

 private:
  class Waiting;
  class Read;
  class Write;

  Wires wires_;
  Turns reads_;
  Turns writes_;
  Turns trusted_writes_;                  // of callers who skip the rates
  std::array<int64_t, 4096> usual_us_{};  // what reads have lately cost, by a hash of node and query
  Document document_;
};

Error overloaded();

}  // namespace plenum
