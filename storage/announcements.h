// The accepted requests on public items, on their way to the validated channels. They are never stored.
#pragma once

#include "common/packer.h"
#include "common/value.h"

namespace plenum {

class Item;
struct KindRoute;

// Created as public, and not hidden by its room.
bool is_public(const Item& item);

struct Announcements {
  void add(uint32_t route, std::string_view node, const Value& body) {
    packed.array(3).natural(route).text(node).value(body);
    ++count;
  }
  // The creation, PATCH or DELETE of a public item itself: of the fields that it names, those that anyone may read.
  void add_upkeep(const KindRoute& route, const Item& item, std::string_view node, View body);

  Packer packed;
  size_t count = 0;
};

}  // namespace plenum
