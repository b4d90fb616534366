#include "gateway/channels/roster.h"

#include "common/packer.h"

namespace plenum {
namespace {

constexpr size_t most_listed = 100;

}  // namespace

void Roster::remove_socket(const Pseudonym& id) {
  Member& leaving = member(id);
  --leaving.sockets_here;
  drop_if_gone(leaving);
}

void Roster::set_elsewhere(const Pseudonym& id, uint64_t gateway, bool is_there) {
  if (!is_there && find(id) == nullptr) return;
  Member& changed = member(id);
  std::erase(changed.other_gateways, gateway);
  if (is_there) changed.other_gateways.push_back(gateway);
  drop_if_gone(changed);
}

void Roster::forget(uint64_t gateway) {
  for (auto next = members_.begin(); next != members_.end();) set_elsewhere((next++)->id, gateway, false);
}

void Roster::set_state(const Pseudonym& id, std::string_view state, int64_t stamp) {
  const auto entry = by_id_.at(id);
  if (std::pair(stamp, state) <= std::pair(entry->stamp, std::string_view(entry->state))) return;
  entry->stamp = stamp;
  if (entry->state == state) return;
  with_state_ += (state.empty() ? 0 : 1) - (entry->state.empty() ? 0 : 1);
  entry->state = state;
  members_.splice(members_.begin(), members_, entry);
  ++revision_;
}

const Roster::Member* Roster::find(const Pseudonym& id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &*found->second;
}

Value Roster::message(bool lists_members) const {
  if (!lists_members) return Value::object({{"count", members_.size()}, {"withState", with_state_}});
  Value listed = Value::array();
  for (auto member = members_.begin(); member != members_.end() && listed.size() < most_listed; ++member) {
    Value state = member->state.empty() ? Value::object() : from_msgpack(member->state);
    listed.push(std::move(Value().add("id", Value::bytes(member->id.view())).add("state", std::move(state))));
  }
  return std::move(Value::object({{"count", members_.size()}}).add("members", std::move(listed)));
}

Roster::Member& Roster::member(const Pseudonym& id) {
  const auto [entry, is_new] = by_id_.try_emplace(id);
  if (is_new) {
    entry->second = members_.insert(members_.end(), {id});
    ++revision_;
  }
  return *entry->second;
}

void Roster::drop_if_gone(const Member& member) {
  if (member.sockets_here > 0 || !member.other_gateways.empty()) return;
  with_state_ -= member.state.empty() ? 0 : 1;
  members_.erase(by_id_.extract(member.id).mapped());
  ++revision_;
}

}  // namespace plenum
