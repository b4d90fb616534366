// The one place that decides who sees what. Every way out goes through it.
#pragma once

#include "kinds/kind.h"

namespace plenum {

// What a key is good for on an item. `room` is null unless the item has one.
Role role_on(const KeyClaim& claim, std::string_view item_id, const Header& item, const Header* room);
Role role_on(const KeyClaim& claim, const Item& item, World& world);

// Whether the item exists, as far as someone in this role can tell.
inline bool knows_of(const Header& item, Role role) { return role >= Role::moderator || !item.is_hidden; }
Sight sight_of(const Kind& kind, const NodeState& node, const Reader& reader);
// The part of a node's fields, or of a patch to them, that a sight includes.
Value shown_fields(const Kind& kind, Sight sight, Value fields);
// A stored or blank node, or null.
Value stored_node(const Item& item, std::string_view part);
// Null if there is no such node, or the reader may not see it.
Value shown_node(const Item& item, std::string_view part, const Reader& reader);

// The same words whether it is missing or withheld.
Error no_such(std::string_view node);
Error wrong_key();
Error token_needed();
Error damaged(std::string_view why);

}  // namespace plenum
