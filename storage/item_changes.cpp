#include "storage/item_changes.h"

#include <algorithm>

namespace plenum {

void ItemChanges::patch(std::string_view part, Value patch, bus::Origin origin, Seq covers) {
  Node& node = open_node(part, origin);
  node.covers = covers;
  if (node.patch.size() == 0) {
    node.patch = std::move(patch);
    return;
  }
  for (auto& [field, value] : patch.members()) node.patch.set(field, std::move(value));
}

void ItemChanges::stream(std::string_view part, std::string_view field, const Value& value, bus::Origin origin) {
  Node& node = open_node(part, origin);
  node.streamed.text(field).value(value);
  ++node.streamed_count;
}

void ItemChanges::remove(std::string_view part, bus::Origin origin) { open_node(part, origin).removed = true; }

void ItemChanges::entry(LogIndex index, std::string_view packed, std::string_view replaced, bus::Origin origin) {
  if (entries_.empty()) {
    first_index_ = index;
    entries_origin_ = origin;
  } else if (entries_origin_ != origin) {
    entries_origin_ = 0;
  }
  entries_.packed(packed);
  if (replaced.empty()) {
    entries_.null();
  } else {
    entries_.packed(replaced);
  }
}

bool ItemChanges::is_only_derived() const {
  return entries_.empty() &&
         std::all_of(nodes_.begin(), nodes_.end(), [](const Node& node) { return node.covers > 0; });
}

void ItemChanges::add_to(bus::ListWriter<bus::ItemChange>& diff, std::string_view item, bus::Fate fate) const {
  thread_local bus::ListWriter<bus::NodeChange> nodes;
  nodes.clear();
  for (const Node& node : nodes_) {
    const bus::PackedObject streamed{node.streamed_count, node.streamed.view()};
    const bus::Any patch = streamed.size > 0 ? bus::Any::of(streamed) : bus::Any::of(node.patch);
    nodes.add({node.part, node.removed ? bus::Any() : patch, node.origin, node.covers});
  }
  diff.add({item, fate, nodes, first_index_, entries_.view(), entries_origin_});
}

// A node that is removed and made again in one batch gets two changes.
ItemChanges::Node& ItemChanges::open_node(std::string_view part, bus::Origin origin) {
  const auto found = latest_.find(part);
  if (found != latest_.end() && !nodes_[found->second].removed) {
    Node& node = nodes_[found->second];
    if (node.origin != origin) node.origin = 0;
    return node;
  }
  latest_.insert_or_assign(std::string(part), nodes_.size());
  return nodes_.emplace_back(Node{std::string(part), origin});
}

}  // namespace plenum
