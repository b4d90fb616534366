// poll/nodes/:id. It keeps the nodes that have subscribers up to date from diffs, and paces their updates.
#pragma once

#include "gateway/channels/node_feed.h"

namespace plenum {

class Nodes {
 public:
  // From a subscription's data.
  struct Options {
    View host_key;
    bool echo;
    std::optional<Seq> since;
  };

  // With `among_machines`, a client may come from a gateway that is ahead of this one.
  Nodes(Requests& requests, const Secret& secret, bool among_machines);

  // `ready` may run before this returns.
  Result<std::unique_ptr<Subscription>> subscribe(Client& client, std::string_view node, const Options& options,
                                                  Watcher::Ready ready);
  void take_news(const bus::News& news, bool missed);
  // Sends the updates that are due, calling `flush` to put them on the wire. `busy` says that writes are arriving.
  // Returns when it next wants to.
  int64_t send_due(bool busy, const std::function<void()>& flush);

 private:
  void apply(const bus::ItemChange& change);
  void set_item(WatchedItem& item, Value fields, Value room);
  void find_onlookers(WatchedItem& item, std::string_view entries);
  void abandon(NodeFeed& feed);

  Secret secret_;
  bool among_machines_;
  Seq seq_ = 0;
  NodeFeed::Links links_;
  std::map<std::string, WatchedItem, std::less<>> items_;
  std::multimap<std::string, WatchedItem*, std::less<>> by_room_;
  std::vector<std::weak_ptr<NodeFeed>> changed_;
  int64_t sent_us_ = 0;
  Document document_;
};

}  // namespace plenum
