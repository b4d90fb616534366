// The one table of channels: who may publish and subscribe, and where each leads. Browsers and workers share it.
#pragma once

#include "gateway/channels/nodes.h"

namespace plenum {

class Channels {
 public:
  Channels(Requests& requests, Nodes& nodes) : requests_(requests), nodes_(nodes) {}

  // The client gets exactly one answer or refusal.
  void publish(Client& client, Client::Call call, std::string_view channel, View message);
  // Unless it is refused at once, `ready` runs once, perhaps before this returns.
  Result<std::unique_ptr<Subscription>> subscribe(Client& client, std::string_view channel, View options,
                                                  Watcher::Ready ready);

 private:
  Requests& requests_;
  Nodes& nodes_;
};

}  // namespace plenum
