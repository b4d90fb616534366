#include "kinds/access.h"

#include <algorithm>

namespace plenum {
namespace {

bool is_current(const KeyClaim& claim, const Header& owner) {
  if (claim.role == Role::host) return owner.host_serial == claim.serial;
  return std::ranges::count(owner.key_serials, int64_t{claim.serial}) > 0;
}

}  // namespace

Role role_on(const KeyClaim& claim, std::string_view item_id, const Header& item, const Header* room) {
  if (claim.role == Role::none) return Role::none;
  const bool holds = claim.item == item_id ? is_current(claim, item)
                                           : room != nullptr && claim.item == item.room && is_current(claim, *room);
  return holds ? claim.role : Role::none;
}

Role role_on(const KeyClaim& claim, const Item& item, World& world) {
  if (claim.role == Role::none) return Role::none;
  const Item* room = claim.item == item.id() ? nullptr : world.find_even_damaged(item.header().room);
  return role_on(claim, item.id(), item.header(), room != nullptr ? &room->header() : nullptr);
}

Sight sight_of(const Kind& kind, const NodeState& node, const Reader& reader) {
  if (node.header.is_damaged() && kind.streams(node.part)) return no_sight;
  if (reader.sees_all) return full_sight;
  return knows_of(node.header, reader.role) ? kind.sight(node, reader) : no_sight;
}

Value shown_fields(const Kind& kind, Sight sight, Value fields) {
  kind.show(sight, fields);
  std::erase_if(fields.members(), [](const Value::Member& member) { return member.key.starts_with('_'); });
  return fields;
}

Value stored_node(const Item& item, std::string_view part) {
  Value fields = item.node(part);
  return fields.is_null() ? item.kind().blank(item, part) : fields;
}

Value shown_node(const Item& item, std::string_view part, const Reader& reader) {
  Value fields = stored_node(item, part);
  if (fields.is_null()) return {};
  const Sight sight = sight_of(item.kind(), {item.fields(), item.header(), part, fields}, reader);
  return sight == no_sight ? Value() : shown_fields(item.kind(), sight, std::move(fields));
}

Error no_such(std::string_view node) {
  return refused<Code::not_found, "noSuchNode", "Nothing has the id {id:q}. It may be mistyped or deleted.">(node);
}

Error damaged(std::string_view why) {
  return refused<
      Code::conflict, "damaged",
      "This item is damaged: {why}. It can only be deleted, or restored from a backup by the server's operator.">(why);
}

Error token_needed() {
  return refused<Code::unauthorized, "tokenNeeded",
                 "This needs a voter's token: get one with POST /api/voters, and send it as Authorization: Bearer.">();
}

Error wrong_key() {
  return refused<Code::forbidden, "wrongKey", "This host key is wrong, revoked, or for another item.">();
}

}  // namespace plenum
