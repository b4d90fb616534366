// One node that has subscribers on this gateway, and those subscribers.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "bus/news.h"
#include "gateway/pipeline/requests.h"
#include "kinds/kind.h"

namespace plenum {

class NodeFeed;
class Watcher;

// What the feeds of one item share.
struct WatchedItem {
  std::string id;
  const Kind& kind;
  Namer namer;
  Value fields;  // null until it is loaded, and once it is deleted
  Header header;
  Value room;
  Header room_header;
  std::string room_id;  // under which the hub has listed it
  size_t held_bytes = 0;
  bool rewards_taking_part = false;
  Seq newest_input = 0;                                                 // the last diff that added to its log
  std::map<std::string, std::shared_ptr<NodeFeed>, std::less<>> feeds;  // by part
  // Those whose sight changes if they take part.
  std::unordered_multimap<Pseudonym, Watcher*, Pseudonym::Hash> onlookers;

  void set_fields(Value changed);
};

Publication node_deletion(std::string_view id, Seq seq);

// A node as all readers of one sight see it at one moment.
struct Shown {
  Sight sight;
  Value fields;
};

class Watcher final : public Subscription {
 public:
  Watcher(NodeFeed& feed, Client& client, std::unique_ptr<KeyClaim> claim, Ready ready);
  ~Watcher() override;
  void resume() override;
  bool reconsider() override;
  size_t held_bytes() const override;

  void set_onlooker(bool is_onlooker);
  void report(const Refusal& refusal);

  NodeFeed& feed;
  Client& client;
  std::unique_ptr<KeyClaim> claim;
  std::unique_ptr<Ready> ready;
  std::shared_ptr<const Shown> shown;  // what it has been sent
  std::shared_ptr<Watcher*> held;      // while it waits for `NodeFeed::hold_until_current`
  std::shared_ptr<Payer> joining;      // of a streamed node: while it waits for what came after `since`
  std::optional<Seq> since;            // of a streamed node: it has every change up to this
  uint32_t place = 0;
  Reader reader;
  enum class Turnout : uint8_t { unknown, asking, known } turnout = Turnout::unknown;  // `reader.took_part`
  bool onlooker = false;
  bool echo = true;
  bool behind = false;     // was skipped as slow
  bool streaming = false;  // of a streamed node: gets its changes
  bool refused = false;
};

class NodeFeed : public std::enable_shared_from_this<NodeFeed> {
 public:
  struct Links {
    Requests& requests;
    const Seq& seq;                            // the gateway's
    std::function<void(NodeFeed&)> changed;    // it has something to send
    std::function<void(NodeFeed&)> abandoned;  // its last watcher has left
    std::function<void(WatchedItem&, View item, View room)> item_loaded;
  };

  NodeFeed(const Links& links, WatchedItem& item, std::string_view part);
  virtual ~NodeFeed() = default;

  // Reads the node from storage: at first, and after diffs were missed. Each newcomer asks until one's turn has come.
  void load(const Payer& payer = {});
  bool awaits_turn() const { return !is_loaded_ && !is_loading_; }
  virtual void apply(const bus::NodeChange& change) = 0;
  // The item's own node has changed, and with it perhaps who sees what.
  void item_changed() { note_change(0, covers_); }
  // Brings every watcher up to date.
  virtual void send_changes() = 0;
  // Brings one up to date, if it can be done now.
  void update(Watcher& watcher);

  // Sends it nothing until this gateway has every diff that any other had when it subscribed.
  void hold_until_current(Watcher& watcher);

  void add(Watcher& watcher);
  void remove(Watcher& watcher);
  size_t held_bytes() const { return held_bytes_; }
  size_t audience() const { return watchers_.size(); }
  // Whether a worker is about to change it again.
  bool is_settling() const { return covers_ != 0 && covers_ < item.newest_input; }

  WatchedItem& item;
  const std::string part;
  // The hub's notes for pacing.
  std::optional<int64_t> changed_us;

 protected:
  virtual void loaded(View fields) = 0;
  virtual void send(Watcher& watcher, Sight sight) = 0;
  virtual void forget_views() = 0;
  void note_change(bus::Origin origin, Seq covers);
  Publication message(bool snapshot, Value fields) const;
  Publication deletion() const { return node_deletion(id_, links_.seq); }

  const Links& links_;
  std::string id_;
  Value fields_;  // null if there is no such node
  std::vector<Watcher*> watchers_;
  bus::Origin origin_ = 0;  // of all the unsent changes

 private:
  bool knows_part_taken(Watcher& watcher);

  Seq covers_ = 0;
  size_t held_bytes_ = 1024;  // as of its loading
  bool is_loaded_ = false;
  bool is_loading_ = false;
};

std::shared_ptr<NodeFeed> make_state_feed(const NodeFeed::Links& links, WatchedItem& item, std::string_view part);
std::shared_ptr<NodeFeed> make_stream_feed(const NodeFeed::Links& links, WatchedItem& item, std::string_view part);

}  // namespace plenum
