// What gateways tell each other, through a validator. None of it is stored or resent: a gateway that has missed a
// message asks the others to tell their whole state again, and one that falls silent is forgotten. It has no sockets
// and no clock.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "bus/gossip.h"

namespace plenum {

class Gossip {
 public:
  using GatewayId = uint64_t;

  // One thing that gateways talk about.
  class Subject {
   public:
    virtual ~Subject() = default;
    virtual void hear(GatewayId from, View note) = 0;
    // Drops all that this gateway has said.
    virtual void forget(GatewayId gateway) = 0;
    // Tells all of this gateway's state.
    virtual void retell() = 0;
  };

  Gossip(GatewayId self, std::function<void(std::string_view message)> send) : self_(self), send_(std::move(send)) {}

  // Every gateway adds the same subjects in the same order.
  void add(Subject& subject) { subjects_.push_back(&subject); }
  // Without it there is no need to `tell`.
  bool has_company() const { return !others_.empty(); }
  void tell(const Subject& subject, const auto& note) { add_note(subject, bus::Any::of(note)); }
  // Sends what has been told, as one message.
  void flush();
  // Call it every limits::heartbeat_ms.
  void beat();
  void receive(std::string_view packed);

 private:
  struct Other {
    uint64_t next_counter = 0;
    int silent_beats = 0;
    bool in_step = false;  // nothing has been missed since it told its whole state
  };

  void add_note(const Subject& subject, const bus::Any& note);

  GatewayId self_;
  std::function<void(std::string_view)> send_;
  std::vector<Subject*> subjects_;
  std::map<GatewayId, Other> others_;
  bus::ListWriter<bus::GossipNote> notes_;
  uint64_t counter_ = 0;
  bool due_ = true;
  bool wants_whole_ = false;
  bool owes_whole_ = false;
  Document document_;
};

}  // namespace plenum
