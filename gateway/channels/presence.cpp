#include "gateway/channels/presence.h"

#include <array>

#include "bus/pages.h"
#include "common/clock.h"
#include "common/event_loop.h"
#include "common/json.h"
#include "common/refusal.h"
#include "gateway/channels/roster.h"
#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr size_t most_state_bytes = 256;
// The pause between updates grows with the crowd, so that traffic grows with its size and not with the square of it.
constexpr int64_t pause_ms_per_member = 1;
constexpr int64_t shortest_pause_ms = 100;
constexpr int64_t longest_pause_ms = 5000;
// Members choose how long the list is, so it also waits until it has cost each reader no more than a byte a
// millisecond, or all of them together no more than this many.
constexpr int64_t free_bytes_per_ms = 500;

}  // namespace

struct Presence::Crowd {
  // An item in a room can be hidden at any time, so it is never known to be open to all.
  enum class Item : uint8_t { unknown, asking, open_to_all };

  std::string item_id;
  Namer namer;
  Roster roster;
  std::unordered_map<const Client*, Seat*> seats;
  std::vector<const Client*> owed;  // have just come, or have room again, and do not wait for the next update
  struct Edition {
    uint64_t sent_revision = 0;
    int64_t next_update_ms = 0;
  };
  std::array<Edition, 2> editions;  // without the list of members, and with it
  Item item = Item::unknown;
  bool stirred = false;
};

class Presence::Seat final : public Subscription {
 public:
  struct Request {
    KeyClaim claim;
    Ready ready;
  };

  Seat(Presence& hub, Crowd& crowd, Client& client, bool lists, Request request)
      : lists_members(lists),
        hub_(hub),
        crowd_(crowd),
        client_(client),
        request_(std::make_unique<Request>(std::move(request))) {
    crowd.seats[&client] = this;
  }
  ~Seat() override {
    crowd_.seats.erase(&client_);
    become({});
  }

  void resume() override {
    if (!std::exchange(skipped_, false)) return;
    crowd_.owed.push_back(&client_);
    hub_.stir(crowd_);
  }

  size_t held_bytes() const override { return Subscription::held_bytes() + 1024 / crowd_.seats.size(); }

  bool reconsider() override {
    if (member) become(name());
    return true;
  }

  // Once the headers of the item and its room are known. Either is null if there is none.
  void settle(const Header* item, const Header* room) {
    if (!request_) return;
    const auto request = std::move(request_);
    const std::string& id = crowd_.item_id;
    const bool is_known = item != nullptr &&
                          (knows_of(*item, role_on(request->claim, id, *item, room)) || client_.caller.sees_all_of(id));
    request->ready(is_known ? Refusal() : no_such(id));
    if (!is_known) return;
    become(name());
    crowd_.owed.push_back(&client_);
  }

  void send(const Publication& message) {
    if (!member || revision_ == crowd_.roster.revision()) return;
    skipped_ = client_.is_slow();
    if (skipped_) return;
    client_.deliver(message);
    revision_ = crowd_.roster.revision();
  }

  const bool lists_members;
  Pseudonym member;  // none until it is settled

 private:
  Pseudonym name() const { return crowd_.namer.name(client_.caller.identity.voter.view()); }

  void become(const Pseudonym& next) {
    if (next) crowd_.roster.add_socket(next);
    if (member) crowd_.roster.remove_socket(member);
    for (const Pseudonym& changed : {next, std::exchange(member, next)}) {
      if (changed) hub_.tell(crowd_, changed);
    }
    hub_.stir(crowd_);
  }

  Presence& hub_;
  Crowd& crowd_;
  Client& client_;
  std::unique_ptr<Request> request_;  // until it is settled
  uint64_t revision_ = 0;             // of the roster, as it was last sent
  bool skipped_ = false;
};

Presence::Presence(Requests& requests, Gossip& gossip, const Secret& secret)
    : requests_(requests), gossip_(gossip), secret_(secret) {
  gossip.add(*this);
}

Presence::~Presence() = default;

Result<std::unique_ptr<Subscription>> Presence::subscribe(Client& client, std::string_view item, View host_key,
                                                          bool lists_members, Subscription::Ready ready) {
  if (kind_of(item) == nullptr || item_of(item) != item || item == home_id) return no_such(item);
  Crowd& crowd = crowd_on(item);
  auto seat = std::make_unique<Seat>(
      *this, crowd, client, lists_members,
      Seat::Request{read_host_key(secret_, host_key.text()).value_or(KeyClaim()), std::move(ready)});
  if (const Header alone; crowd.item == Crowd::Item::open_to_all) seat->settle(&alone, nullptr);
  if (crowd.item == Crowd::Item::unknown) check_item(crowd, client.caller.payer());
  return std::unique_ptr<Subscription>(std::move(seat));
}

Refusal Presence::set_state(const Client& client, std::string_view item, View state) {
  const auto found = crowds_.find(item);
  Crowd* crowd = found != crowds_.end() && found->second->seats.contains(&client) ? found->second.get() : nullptr;
  const Pseudonym member = crowd != nullptr ? crowd->seats[&client]->member : Pseudonym();
  if (!member)
    return refused<Code::forbidden, "notSubscribed", "Only its subscribers may publish on a presence channel.">();
  if (state.type() != Type::object)
    return refused<Code::invalid_input, "badPresence", "A presence state is a JSON object.">();
  if (to_json(state).size() > most_state_bytes) {
    return refused<Code::too_large, "tooManyBytes", "A presence state has at most {most} bytes.">(most_state_bytes);
  }
  const int64_t stamp = std::max(wall_ms(), crowd->roster.find(member)->stamp + 1);
  crowd->roster.set_state(member, Packer().value(state).view(), stamp);
  tell(*crowd, member);
  stir(*crowd);
  return {};
}

int64_t Presence::send_due(int64_t now_ms) {
  int64_t wake_ms = never;
  std::erase_if(stirred_, [&](Crowd* crowd) {
    const int64_t due_ms = send_due(*crowd, now_ms);
    wake_ms = std::min(wake_ms, due_ms);
    if (due_ms != never) return false;
    crowd->stirred = false;
    if (crowd->seats.empty() && crowd->roster.members().empty() && crowd->item != Crowd::Item::asking) {
      crowds_.erase(crowds_.find(crowd->item_id));
    }
    return true;
  });
  return wake_ms;
}

int64_t Presence::send_due(Crowd& crowd, int64_t now_ms) {
  const std::vector<const Client*> owed = std::exchange(crowd.owed, {});
  if (crowd.seats.empty()) return never;
  int64_t wake_ms = never;
  for (const bool lists : {false, true}) {
    Crowd::Edition& edition = crowd.editions.at(lists ? 1 : 0);
    std::optional<Publication> message;
    int64_t readers = 0;
    const auto send = [&](Seat& seat) {
      if (seat.lists_members != lists) return;
      if (!message) message.emplace(std::string(presence_prefix) + crowd.item_id, crowd.roster.message(lists));
      seat.send(*message);
      ++readers;
    };
    for (const Client* client : owed) {
      if (const auto seat = crowd.seats.find(client); seat != crowd.seats.end()) send(*seat->second);
    }
    if (edition.sent_revision == crowd.roster.revision()) continue;
    if (now_ms < edition.next_update_ms) {
      wake_ms = std::min(wake_ms, edition.next_update_ms);
      continue;
    }
    readers = 0;
    for (const auto& [client, seat] : crowd.seats) send(*seat);
    const int64_t pause_ms =
        std::clamp(std::ssize(crowd.roster.members()) * pause_ms_per_member, shortest_pause_ms, longest_pause_ms);
    const int64_t bytes = message ? std::ssize(message->packet_json()) : 0;
    edition = {crowd.roster.revision(),
               now_ms + std::max(pause_ms, std::min(bytes, bytes * readers / free_bytes_per_ms))};
  }
  return wake_ms;
}

void Presence::hear(Gossip::GatewayId from, View packed) {
  const auto note = bus::read<bus::PresenceNote>(packed);
  Crowd& crowd = crowd_on(note.item);
  crowd.roster.set_elsewhere(note.member, from, note.state.has_value());
  if (note.state) crowd.roster.set_state(note.member, *note.state, note.stamp);
  stir(crowd);
}

void Presence::tell(const Crowd& crowd, const Pseudonym& member) {
  if (!gossip_.has_company()) return;
  const Roster::Member* known = crowd.roster.find(member);
  const bool is_here = known != nullptr && known->sockets_here > 0;
  gossip_.tell(*this, is_here ? bus::PresenceNote{crowd.item_id, member, known->state, known->stamp}
                              : bus::PresenceNote{crowd.item_id, member});
}

void Presence::forget(Gossip::GatewayId gateway) {
  for (const auto& [item, crowd] : crowds_) {
    crowd->roster.forget(gateway);
    stir(*crowd);
  }
}

void Presence::retell() {
  for (const auto& [item, crowd] : crowds_) {
    for (const Roster::Member& member : crowd->roster.members()) {
      if (member.sockets_here > 0) tell(*crowd, member.id);
    }
  }
}

Presence::Crowd& Presence::crowd_on(std::string_view item) {
  if (const auto found = crowds_.find(item); found != crowds_.end()) return *found->second;
  auto crowd = std::make_unique<Crowd>(Crowd{std::string(item), {secret_, "presence", item}});
  return *crowds_.emplace(item, std::move(crowd)).first->second;
}

// One read serves all who come meanwhile, and the crowd is kept until it is answered.
void Presence::check_item(Crowd& crowd, const Payer& payer) {
  crowd.item = Crowd::Item::asking;
  requests_.read(
      bus::request_for(bus::Watch(), crowd.item_id),
      [this, &crowd, payer](View answer) {
        const Refusal refusal = bus::error_in(answer);
        if (refusal && refusal->code != Code::not_found && !crowd.seats.empty()) return check_item(crowd, payer);
        const auto watched = bus::read<bus::Watched>(answer);
        const Header item{Value(watched.item)};
        const Header room{Value(watched.room)};
        const bool has_room = !watched.room.is_null();
        crowd.item = !refusal && !has_room && !item.is_hidden ? Crowd::Item::open_to_all : Crowd::Item::unknown;
        for (const auto& [client, seat] : crowd.seats)
          seat->settle(refusal ? nullptr : &item, has_room ? &room : nullptr);
        stir(crowd);
      },
      payer);
}

void Presence::stir(Crowd& crowd) {
  if (!std::exchange(crowd.stirred, true)) stirred_.push_back(&crowd);
}

}  // namespace plenum
