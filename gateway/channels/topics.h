// Channels that carry events and keep nothing: copies of requests, answers, and accounts' own channels. A message
// reaches those who listen at that moment, on any gateway.
#pragma once

#include <list>
#include <set>

#include "gateway/channels/gossip.h"
#include "gateway/client.h"

namespace plenum {

// Those listeners of a channel who get the same messages.
struct Topic {
  std::string channel;
  std::string audience;
  bool operator<(const Topic& other) const {
    return channel != other.channel ? channel < other.channel : audience < other.audience;
  }
};

class Topics final : private Gossip::Subject {
 public:
  // The audience that a caller belongs to, or none if they may not listen.
  using Rule = std::optional<std::string> (*)(const Caller& caller, std::string_view channel);

  explicit Topics(Gossip& gossip) : gossip_(gossip) { gossip.add(*this); }

  // Null if the rule refuses.
  std::unique_ptr<Subscription> subscribe(Client& client, std::string_view channel, Rule rule, bool echo);
  // These two spare the making of messages that no one would get.
  bool is_idle() const { return topics_.empty(); }
  bool is_heard(const Topic& topic) const { return topics_.contains(topic); }
  void publish(const Topic& topic, Value message, bus::Origin origin);
  // Only to this gateway's listeners.
  void publish_here(const Topic& topic, Value message);

 private:
  class Listener;
  struct Listeners {
    std::list<Listener*> here;
    std::set<Gossip::GatewayId> elsewhere;
    bool empty() const { return here.empty() && elsewhere.empty(); }
  };
  using Table = std::map<Topic, Listeners>;
  using Event = bus::TopicNote::Event;

  void hear(Gossip::GatewayId from, View packed) override;
  void forget(Gossip::GatewayId gateway) override;
  void retell() override;
  void tell(Event event, const Topic& topic, const Value& message = {});
  static void deliver(const Table::value_type& topic, Value message, bus::Origin origin);

  Gossip& gossip_;
  Table topics_;
};

}  // namespace plenum
