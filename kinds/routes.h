// The routes that every kind has, and helpers for its own.
#pragma once

#include <string>

#include "kinds/access.h"
#include "kinds/settings.h"

namespace plenum {

// For a route whose :id must be the item itself, and not one of its children.
template <Refusal (*Apply)(Write&)>
Refusal on_item(Write& write) {
  if (!write.part.empty()) return no_such(std::string(write.item.id()).append(write.part));
  return Apply(write);
}

// {"id", "hostKey", "url"}
Fields created_fields();
// A creation that is no more than Kind::create.
Refusal apply_creation(Write& write);
WriteRoute creation_route(std::string_view pattern, std::string_view summary, Shape body);
WriteRoute deletion_route(std::string_view pattern, std::string_view summary);
WriteRoute key_rotation_route(std::string_view pattern);

// The page where people take part. `base_url` ends with "/".
inline std::string item_url(std::string_view base_url, std::string_view id) { return std::string(base_url).append(id); }

}  // namespace plenum
