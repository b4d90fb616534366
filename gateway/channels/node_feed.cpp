#include "gateway/channels/node_feed.h"

#include "bus/pages.h"
#include "kinds/access.h"

namespace plenum {

void WatchedItem::set_fields(Value changed) {
  fields = std::move(changed);
  header = Header(fields);
  rewards_taking_part = kind.rewards_taking_part(fields);
}

Watcher::Watcher(NodeFeed& feed, Client& client, std::unique_ptr<KeyClaim> claim, Ready ready)
    : feed(feed), client(client), claim(std::move(claim)), ready(std::make_unique<Ready>(std::move(ready))) {
  feed.add(*this);
}

Watcher::~Watcher() {
  set_onlooker(false);
  feed.remove(*this);
}

void Watcher::resume() {
  if (behind) feed.update(*this);
}

bool Watcher::reconsider() {
  set_onlooker(false);
  const Caller& caller = client.caller;
  reader = {.sees_all = caller.sees_all_of(feed.item.id + feed.part)};
  if (caller.identity.voter) reader.voter = feed.item.namer.name(caller.identity.voter.view());
  turnout = Turnout::unknown;
  feed.update(*this);
  return true;
}

size_t Watcher::held_bytes() const {
  return Subscription::held_bytes() +
         (feed.held_bytes() + feed.item.held_bytes / feed.item.feeds.size()) / feed.audience();
}

void Watcher::set_onlooker(bool is_onlooker) {
  if (std::exchange(onlooker, is_onlooker) == is_onlooker) return;
  auto& onlookers = feed.item.onlookers;
  if (is_onlooker) {
    onlookers.emplace(reader.voter, this);
    return;
  }
  auto entry = onlookers.equal_range(reader.voter).first;
  while (entry->second != this) ++entry;
  onlookers.erase(entry);
}

void Watcher::report(const Refusal& refusal) {
  if (!ready) return;
  refused = refusal.has_value();
  (*std::exchange(ready, nullptr))(refusal);
}

NodeFeed::NodeFeed(const Links& links, WatchedItem& item, std::string_view part)
    : item(item), part(part), links_(links), id_(item.id + std::string(part)) {}

// A stage that is down is waited out, since an error would end the subscription for good.
void NodeFeed::load(const Payer& payer) {
  is_loaded_ = false;
  if (is_loading_) return;
  const auto weak = weak_from_this();
  const auto take = [weak, payer](View answer) {
    const auto self = weak.lock();
    if (!self) return;
    self->is_loading_ = false;
    const Refusal refusal = bus::error_in(answer);
    if (refusal && refusal->code != Code::not_found) return self->load(payer);
    const auto watched = bus::read<bus::Watched>(answer);
    self->links_.item_loaded(self->item, watched.item, watched.room);
    self->is_loaded_ = true;
    self->held_bytes_ = 1024 + 2 * bytes_as_value(watched.fields);
    self->item.held_bytes = bytes_as_value(watched.item) + bytes_as_value(watched.room);
    for (Watcher* watcher : self->watchers_) {
      if (!watcher->reader.took_part) watcher->turnout = Watcher::Turnout::unknown;
    }
    self->origin_ = 0;
    self->loaded(watched.fields);
    self->send_changes();
  };
  links_.requests.read(
      bus::request_for(bus::Watch(), id_), take, payer,
      {[weak] { return !weak.expired() && weak.lock()->awaits_turn(); }, [this] { is_loading_ = true; }});
}

void NodeFeed::update(Watcher& watcher) {
  if (!is_loaded_ || watcher.refused || watcher.held) return;
  if (watcher.client.is_slow()) {
    watcher.behind = true;
    return;
  }
  Sight sight = no_sight;
  if (!item.fields.is_null() && !fields_.is_null()) {
    if (item.rewards_taking_part && !knows_part_taken(watcher)) return;
    if (watcher.claim)
      watcher.reader.role =
          role_on(*watcher.claim, item.id, item.header, item.room.is_null() ? nullptr : &item.room_header);
    sight = sight_of(item.kind, {item.fields, item.header, part, fields_}, watcher.reader);
  }
  if (watcher.ready) {
    const bool key_fails = watcher.claim && watcher.reader.role == Role::none;
    const auto missing = [&] { return item.header.is_damaged() ? damaged(item.header.damage) : no_such(id_); };
    watcher.report(sight == no_sight ? missing() : key_fails ? wrong_key() : Refusal());
    if (watcher.refused) return;
  }
  send(watcher, sight);
  watcher.behind = false;
}

// Storage answers a read only when it is up to date, and its answer comes after its diffs.
void NodeFeed::hold_until_current(Watcher& watcher) {
  watcher.held = std::make_shared<Watcher*>(&watcher);
  const std::weak_ptr weak = watcher.held;
  const auto take = [weak](View answer) {
    const auto held = weak.lock();
    if (!held) return;
    Watcher& waiting = **held;
    if (bus::error_in(answer)) return waiting.feed.hold_until_current(waiting);
    waiting.held.reset();
    waiting.feed.update(waiting);
  };
  links_.requests.read(bus::request_for(bus::AwaitDiffs()), take, watcher.client.caller.payer(),
                       {[weak] { return !weak.expired(); }});
}

void NodeFeed::add(Watcher& watcher) {
  watcher.place = static_cast<uint32_t>(watchers_.size());
  watchers_.push_back(&watcher);
}

void NodeFeed::remove(Watcher& watcher) {
  watchers_[watcher.place] = watchers_.back();
  watchers_[watcher.place]->place = watcher.place;
  watchers_.pop_back();
  if (watchers_.empty()) links_.abandoned(*this);
}

void NodeFeed::note_change(bus::Origin origin, Seq covers) {
  origin_ = changed_us && origin_ != origin ? 0 : origin;
  covers_ = covers;
  forget_views();
  links_.changed(*this);
}

Publication NodeFeed::message(bool snapshot, Value fields) const {
  Value data = Value::object({{"id", id_}, {"seq", links_.seq}, {"snapshot", snapshot}});
  return {"poll/nodes/" + id_, std::move(data.add("fields", std::move(fields)))};
}

Publication node_deletion(std::string_view id, Seq seq) {
  return {
      "poll/nodes/" + std::string(id),
      Value::object({{"id", id}, {"seq", seq}, {"snapshot", false}, {"fields", Value::object()}, {"deleted", true}})};
}

// Storage says whether the voter has taken part so far. From then on the hub looks for them in each diff.
bool NodeFeed::knows_part_taken(Watcher& watcher) {
  if (watcher.turnout == Watcher::Turnout::known || !watcher.reader.voter) return true;
  if (std::exchange(watcher.turnout, Watcher::Turnout::asking) == Watcher::Turnout::asking) return false;
  watcher.set_onlooker(true);
  const Pseudonym voter = watcher.reader.voter;
  const Value question = bus::request_for(bus::AskTookPart{voter}, item.id);
  const auto weak = weak_from_this();
  const auto take = [weak, voter](View answer) {
    const auto self = weak.lock();
    if (!self) return;
    const Refusal refusal = bus::error_in(answer);
    const bool failed = refusal && refusal->code != Code::not_found;
    const auto [first, last] = self->item.onlookers.equal_range(voter);
    std::vector<Watcher*> asking;
    for (auto entry = first; entry != last; ++entry) {
      if (entry->second->turnout == Watcher::Turnout::asking && &entry->second->feed == self.get()) {
        asking.push_back(entry->second);
      }
    }
    for (Watcher* waiting : asking) {
      waiting->turnout = failed ? Watcher::Turnout::unknown : Watcher::Turnout::known;
      waiting->reader.took_part |= bus::read<bus::TookPart>(answer).took_part;
      waiting->set_onlooker(!waiting->reader.took_part);
      self->update(*waiting);
    }
  };
  links_.requests.read(question, take, watcher.client.caller.payer(),
                       {[weak, voter] { return !weak.expired() && weak.lock()->item.onlookers.contains(voter); }});
  return false;
}

}  // namespace plenum
