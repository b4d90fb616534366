// The one table of channels: who may publish and subscribe, and where each leads. Browsers and workers share it.
#pragma once

#include "gateway/channels/copies.h"
#include "gateway/channels/diffs.h"
#include "gateway/channels/nodes.h"
#include "gateway/channels/presence.h"

namespace plenum {

constexpr std::string_view nodes_prefix = "poll/nodes/";

class Channels {
 public:
  Channels(Requests& requests, Nodes& nodes, const Secret& secret, std::function<void(std::string_view)> send_gossip);

  // The client gets exactly one answer or refusal.
  void publish(Client& client, Client::Call call, std::string_view channel, View message);
  // Unless it is refused at once, `ready` runs, perhaps before this returns.
  Result<std::unique_ptr<Subscription>> subscribe(Client& client, std::string_view channel, View options,
                                                  Subscription::Ready ready);

  void take_news(const bus::News& news, bool missed);
  // Does what is due on every channel but the nodes'. Returns when it next wants to.
  int64_t pump(int64_t now_ms);
  Copies& copies() { return copies_; }
  Gossip& gossip() { return gossip_; }

 private:
  Refusal publish_event(const Client& client, std::string_view channel, View message);

  Requests& requests_;
  Nodes& nodes_;
  Gossip gossip_;
  Diffs diffs_{requests_};
  Topics topics_{gossip_};
  Copies copies_{topics_};
  Presence presence_;
};

}  // namespace plenum
