// The accepted requests on public items, on their way to the validated channels. They are never stored.
#pragma once

#include "common/packer.h"
#include "common/value.h"

namespace plenum {

struct Announcements {
  void add(uint32_t route, std::string_view node, const Value& body) {
    packed.array(3).natural(route).text(node).value(body);
    ++count;
  }

  Packer packed;
  size_t count = 0;
};

}  // namespace plenum
