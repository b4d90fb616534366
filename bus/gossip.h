// What gateways tell each other: see gateway/channels/gossip.h.
#pragma once

#include "bus/list.h"
#include "kinds/identity.h"

namespace plenum::bus {

struct GossipNote {
  static constexpr bool is_flat = true;

  size_t subject = 0;
  Any note;

  static auto members(auto& self) { return std::tie(self.subject, self.note); }
};

struct GossipMessage {
  uint64_t sender = 0;
  uint64_t counter = 0;
  bool is_whole = false;     // it holds all of the sender's state
  bool wants_whole = false;  // the sender asks for all of the others'
  List<GossipNote> notes;

  static auto members(auto& self) {
    return std::tie(self.sender, self.counter, self.is_whole, self.wants_whole, self.notes);
  }
};

struct TopicNote {
  enum class Event : uint8_t { listening, not_listening, message };

  Event event = Event::listening;
  std::string_view channel;
  Bytes audience;
  Any message;

  static auto members(auto& self) { return std::tie(self.event, self.channel, self.audience, self.message); }
};

struct PresenceNote {
  std::string_view item;
  Pseudonym member;
  std::optional<Bytes> state;  // none once the member has left the sender
  int64_t stamp = 0;           // of the state

  static auto members(auto& self) { return std::tie(self.item, self.member, self.state, self.stamp); }
  size_t members_to_pack() const { return state ? 4 : 2; }
};

}  // namespace plenum::bus
