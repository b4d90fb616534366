// What one batch has done to one item, collected as its part of the diff (see bus/news.h).
#pragma once

#include <string>
#include <vector>

#include "bus/news.h"
#include "common/id_map.h"

namespace plenum {

class ItemChanges {
 public:
  void patch(std::string_view part, Value patch, bus::Origin origin, Seq covers = 0);
  void stream(std::string_view part, std::string_view field, const Value& value, bus::Origin origin);
  void remove(std::string_view part, bus::Origin origin);
  // `replaced` is empty if the entry replaces none.
  void entry(LogIndex index, std::string_view packed, std::string_view replaced, bus::Origin origin);

  bool empty() const { return nodes_.empty() && entries_.empty(); }
  bool is_only_derived() const;
  void add_to(bus::ListWriter<bus::ItemChange>& diff, std::string_view item, bus::Fate fate) const;

 private:
  struct Node {
    std::string part;
    bus::Origin origin = 0;
    Seq covers = 0;
    bool removed = false;
    Value patch = Value::object();
    Packer streamed;
    size_t streamed_count = 0;
  };

  Node& open_node(std::string_view part, bus::Origin origin);

  std::vector<Node> nodes_;
  IdMap<size_t> latest_;  // by part, a place in `nodes_`
  LogIndex first_index_ = 0;
  Packer entries_;
  bus::Origin entries_origin_ = 0;
};

}  // namespace plenum
