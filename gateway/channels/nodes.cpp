#include "gateway/channels/nodes.h"

#include "common/clock.h"
#include "common/event_loop.h"
#include "common/limits.h"
#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

// While writes are arriving an update waits for them, so that changes merge, but only for a few times as long as it
// takes to send.
constexpr int64_t patience_us_per_watcher = 30;
constexpr int64_t longest_patience_us = 400'000;

}  // namespace

Nodes::Nodes(Requests& requests, const Secret& secret, bool among_machines)
    : secret_(secret),
      among_machines_(among_machines),
      links_{requests, seq_,
             [this](NodeFeed& feed) {
               if (feed.changed_us) return;
               feed.changed_us = steady_us();
               changed_.push_back(feed.weak_from_this());
             },
             [this](NodeFeed& feed) { abandon(feed); },
             [this](WatchedItem& item, View fields, View room) { set_item(item, Value(fields), Value(room)); }} {}

Result<std::unique_ptr<Subscription>> Nodes::subscribe(Client& client, std::string_view node, const Options& options,
                                                       Watcher::Ready ready) {
  const Kind* kind = kind_of(node);
  if (kind == nullptr || node.size() > limits::node_id_bytes) return no_such(node);
  std::unique_ptr<KeyClaim> claim;
  if (!options.host_key.is_null()) {
    auto stated = read_host_key(secret_, options.host_key.text());
    if (!stated) return wrong_key();
    claim = std::make_unique<KeyClaim>(std::move(*stated));
  }

  auto item = items_.find(item_of(node));
  if (item == items_.end()) {
    const std::string id(item_of(node));
    item = items_.emplace(id, WatchedItem{id, *kind, {secret_, voter_purpose, id}}).first;
  }
  const std::string_view part = part_of(node);
  auto& feeds = item->second.feeds;
  auto feed = feeds.find(part);
  if (feed == feeds.end()) {
    feed = feeds.emplace(part, (kind->streams(part) ? make_stream_feed : make_state_feed)(links_, item->second, part))
               .first;
  }
  if (feed->second->awaits_turn()) feed->second->load(client.caller.payer());
  auto watcher = std::make_unique<Watcher>(*feed->second, client, std::move(claim), std::move(ready));
  watcher->echo = options.echo;
  watcher->since = options.since;
  if (among_machines_) feed->second->hold_until_current(*watcher);
  watcher->reconsider();
  return std::unique_ptr<Subscription>(std::move(watcher));
}

void Nodes::take_news(const bus::News& news, bool missed) {
  if (missed) {
    for (auto& [id, item] : items_) {
      for (auto& [part, feed] : item.feeds) feed->load();
    }
  }
  for (const bus::Diff diff : news.diffs) {
    seq_ = diff.seq;
    for (const bus::ItemChange change : diff.items) apply(change);
  }
  seq_ = news.seq;
}

int64_t Nodes::send_due(bool busy, const std::function<void()>& flush) {
  if (changed_.empty()) return never;
  const int64_t start_us = steady_us();
  size_t audience = 0;
  for (const auto& weak : changed_) {
    if (const auto feed = weak.lock()) audience += feed->audience();
  }
  const int64_t patience_us = std::min(longest_patience_us, static_cast<int64_t>(audience) * patience_us_per_watcher);

  int64_t wake_us = never;
  std::vector<std::weak_ptr<NodeFeed>> waiting;
  for (const auto& weak : changed_) {
    const auto feed = weak.lock();
    if (!feed) continue;
    const int64_t due_us = busy || feed->is_settling() ? std::max(*feed->changed_us, sent_us_) + patience_us : 0;
    if (due_us > start_us) {
      wake_us = std::min(wake_us, due_us);
      waiting.push_back(weak);
      continue;
    }
    feed->send_changes();
    feed->changed_us.reset();
  }
  if (waiting.size() < changed_.size()) {
    flush();
    sent_us_ = steady_us();
  }
  changed_ = std::move(waiting);
  return wake_us == never ? never : wake_us / 1000 + 1;
}

void Nodes::apply(const bus::ItemChange& change) {
  const auto own_fields_after = [&](Value fields) {
    for (const bus::NodeChange node : change.nodes) {
      if (node.part.empty()) fields.patch(Value(node.patch));
    }
    return change.fate == bus::Fate::changed ? fields : Value();
  };
  std::vector<WatchedItem*> in_room;
  for (auto [entry, last] = by_room_.equal_range(change.id); entry != last; ++entry) in_room.push_back(entry->second);
  for (WatchedItem* member : in_room) set_item(*member, member->fields, own_fields_after(member->room));

  const auto found = items_.find(change.id);
  if (found == items_.end()) return;
  WatchedItem& item = found->second;
  bool own_node_changed = change.fate != bus::Fate::changed;
  for (const bus::NodeChange node : change.nodes) {
    own_node_changed |= node.part.empty();
    if (const auto feed = item.feeds.find(node.part); feed != item.feeds.end()) feed->second->apply(node);
  }
  if (own_node_changed && !item.fields.is_null()) {
    item.set_fields(own_fields_after(item.fields));
    for (auto& [part, feed] : item.feeds) {
      if (!part.empty() || item.fields.is_null()) feed->item_changed();
    }
  }
  if (change.entries.empty()) return;
  item.newest_input = seq_;
  if (!item.onlookers.empty()) find_onlookers(item, change.entries);
}

void Nodes::set_item(WatchedItem& item, Value fields, Value room) {
  if (fields == item.fields && room == item.room) return;
  const bool first = item.fields.is_null();
  item.set_fields(std::move(fields));
  item.room = std::move(room);
  item.room_header = Header(item.room);
  if (item.room_id.empty() && !item.header.room.empty()) by_room_.emplace(item.room_id = item.header.room, &item);
  if (first) return;
  for (auto& [part, feed] : item.feeds) feed->item_changed();
}

void Nodes::find_onlookers(WatchedItem& item, std::string_view entries) {
  for (const bus::LogEntry logged : bus::read_entries(document_, entries)) {
    const Pseudonym author = author_of(logged.entry);
    for (auto found = item.onlookers.find(author); found != item.onlookers.end(); found = item.onlookers.find(author)) {
      Watcher& watcher = *found->second;
      watcher.set_onlooker(false);
      watcher.reader.took_part = true;
      watcher.turnout = Watcher::Turnout::known;
      watcher.feed.update(watcher);
    }
  }
}

void Nodes::abandon(NodeFeed& feed) {
  WatchedItem& item = feed.item;
  item.feeds.erase(item.feeds.find(feed.part));
  if (!item.feeds.empty()) return;
  for (auto [entry, last] = by_room_.equal_range(item.room_id); entry != last; ++entry) {
    if (entry->second != &item) continue;
    by_room_.erase(entry);
    break;
  }
  items_.erase(items_.find(item.id));
}

}  // namespace plenum
