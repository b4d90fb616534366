// The accepted requests on public items, on their way to the validated channels. They are never stored.
#pragma once

#include "bus/news.h"

namespace plenum {

struct KindRoute;

struct Announcements {
  void add(uint32_t route, std::string_view node, const Value& body) { list.add({route, node, bus::Any::of(body)}); }
  // The creation, PATCH or DELETE of a public item itself: of the fields that it names, those that anyone may read.
  void add_upkeep(const KindRoute& route, const Item& item, std::string_view node, View body);

  bus::ListWriter<bus::Announcement> list;
};

}  // namespace plenum
