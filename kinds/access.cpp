#include "kinds/access.h"

#include <algorithm>

namespace plenum {
namespace {

bool is_current(const KeyClaim& claim, const Value& owner) {
  if (claim.role == Role::host) return owner["_hostSerial"].integer() == claim.serial;
  const auto& serials = owner["_keySerials"].items();
  return std::find(serials.begin(), serials.end(), Value(claim.serial)) != serials.end();
}

}  // namespace

Role role_on(const KeyClaim& claim, std::string_view item_id, const Value& item, const Value& room) {
  if (claim.role == Role::none) return Role::none;
  const bool holds = claim.item == item_id
                         ? is_current(claim, item)
                         : !room.is_null() && claim.item == item["_room"].text() && is_current(claim, room);
  return holds ? claim.role : Role::none;
}

Role role_on(const KeyClaim& claim, const Item& item, World& world) {
  if (claim.role == Role::none) return Role::none;
  const Item* room = claim.item == item.id() ? nullptr : world.find_even_damaged(item.fields()["_room"].text());
  static const Value none;
  return role_on(claim, item.id(), item.fields(), room != nullptr ? room->fields() : none);
}

bool knows_of(const Value& item, Role role) { return role >= Role::moderator || !item["_hidden"].flag(); }

Sight sight_of(const Kind& kind, const NodeState& node, const Reader& reader) {
  if (is_damaged(node.item) && kind.streams(node.part)) return no_sight;
  if (reader.sees_all) return full_sight;
  return knows_of(node.item, reader.role) ? kind.sight(node, reader) : no_sight;
}

Value shown_fields(const Kind& kind, const Value& item, std::string_view part, Sight sight, Value fields) {
  kind.show(item, part, sight, fields);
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
  const Sight sight = sight_of(item.kind(), {item.fields(), part, fields}, reader);
  return sight == no_sight ? Value() : shown_fields(item.kind(), item.fields(), part, sight, std::move(fields));
}

Error no_such(std::string_view node) {
  return refused<Code::not_found, "noSuchNode", "Nothing has the id {id:q}. It may be mistyped or deleted.">(node);
}

Error damaged(const Value& item) {
  return refused<
      Code::conflict, "damaged",
      "This item is damaged: {why}. It can only be deleted, or restored from a backup by the server's operator.">(
      item["damaged"].text());
}

Error token_needed() {
  return refused<Code::unauthorized, "tokenNeeded",
                 "This needs a voter's token: get one with POST /api/voters, and send it as Authorization: Bearer.">();
}

Error wrong_key() {
  return refused<Code::forbidden, "wrongKey", "This host key is wrong, revoked, or for another item.">();
}

}  // namespace plenum
