// Helpers for a kind's table of routes.
#pragma once

#include <string>

#include "kinds/access.h"

namespace plenum {

// For a route whose :id must be the item itself, and not one of its children.
template <Refusal (*Apply)(Write&)>
Refusal on_item(Write& write) {
  if (!write.part.empty()) return no_such(std::string(write.item.id()).append(write.part));
  return Apply(write);
}

// For a route whose body is settings, which `Read` gets with `arguments`.
template <auto Read, auto... arguments>
Refusal validate_settings(Validation& validation) {
  validation.out.value(Read(validation.input, arguments...));
  return validation.input.finish();
}

constexpr WriteRoute light(WriteRoute route) {
  route.is_light = true;
  return route;
}

// A route that works at the storage cap, except for a body that `adds` is true of.
constexpr WriteRoute upkeep(
    WriteRoute route, bool (*adds)(View body) = [](View) { return false; }) {
  route.adds = adds;
  return route;
}

// The route that replaces an item's host key.
constexpr WriteRoute key_rotation(std::string_view pattern) {
  return upkeep({"POST", pattern, "Replace the host key", Need::host, 200, validate_nothing, on_item<apply_rotation>,
                 finish_rotation});
}

// The page where people take part. `base_url` ends with "/".
inline std::string item_url(std::string_view base_url, std::string_view id) { return std::string(base_url).append(id); }

}  // namespace plenum
