#include "gateway/channels/channels.h"

namespace plenum {
namespace {

constexpr std::string_view nodes_prefix = "poll/nodes/";

}  // namespace

void Channels::publish(Client& client, Client::Call call, std::string_view channel, View message) {
  if (channel == "poll/vote") return requests_.vote(client, call, message);
  if (channel == "poll/put") return requests_.put(client, call, message);
  if (channel == "poll/get") return requests_.get(client, call, message);
  client.refuse(call, {Code::forbidden,
                       "You may not publish on " + in_quotes(channel) + ". Use poll/vote, poll/put or poll/get."});
}

Result<std::unique_ptr<Subscription>> Channels::subscribe(Client& client, std::string_view channel, View options,
                                                          Watcher::Ready ready) {
  if (channel.starts_with(nodes_prefix)) {
    return nodes_.subscribe(client, channel.substr(nodes_prefix.size()), options, std::move(ready));
  }
  return Error{Code::forbidden, "You may not subscribe to " + in_quotes(channel) + '.'};
}

}  // namespace plenum
