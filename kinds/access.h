// The one place that decides who sees what. Every way out goes through it.
//
// It reads these fields of an item's own node:
//   _room        the item whose keys also control this one
//   _hidden      true while only its hosts and moderators may know of it
//   damaged      why it has been set aside. Its nodes can still be read, and it can be deleted
//   _hostSerial  the serial of its one valid host key; 0 if missing
//   _keySerials  the serials of its valid moderator and relay keys
#pragma once

#include "kinds/kind.h"

namespace plenum {

// What a key is good for on an item. `room` is the fields of the item's _room, or null.
Role role_on(const KeyClaim& claim, std::string_view item_id, const Value& item, const Value& room);
Role role_on(const KeyClaim& claim, const Item& item, World& world);

inline bool is_damaged(const Value& item) { return !item["damaged"].is_null(); }
// Whether the item exists, as far as someone in this role can tell.
bool knows_of(const Value& item, Role role);
Sight sight_of(const Kind& kind, const NodeState& node, const Reader& reader);
// The part of a node's fields, or of a patch to them, that a sight includes.
Value shown_fields(const Kind& kind, const Value& item, std::string_view part, Sight sight, Value fields);
// A stored or blank node, or null.
Value stored_node(const Item& item, std::string_view part);
// Null if there is no such node, or the reader may not see it.
Value shown_node(const Item& item, std::string_view part, const Reader& reader);

// The same words whether it is missing or withheld.
Error no_such(std::string_view node);
Error wrong_key();
Error token_needed();
Error damaged(const Value& item);

}  // namespace plenum
