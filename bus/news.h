// What storage tells every gateway after a commit, and as its heartbeat. The diff log stores each Diff as it is.
#pragma once

#include "bus/answers.h"
#include "kinds/item.h"

namespace plenum::bus {

enum class Fate : uint8_t { changed, deleted, deleted_public };

struct NodeChange {
  std::string_view part;
  Any patch;  // null if it is removed. Of a streamed node, a field may come more than once: the last holds
  Origin origin = 0;
  Seq covers = 0;  // for a derived node

  static auto members(auto& self) { return std::tie(self.part, self.patch, self.origin, self.covers); }
};

struct LogEntry {
  static constexpr bool is_flat = true;

  View entry;
  View replaced;  // or null

  static auto members(auto& self) { return std::tie(self.entry, self.replaced); }
};

// Reads the entries of an ItemChange, or of a LogPage.
inline List<LogEntry> read_entries(Document& document, std::string_view entries) {
  return List<LogEntry>::read(document.unpack_sequence(entries));
}

struct ItemChange {
  std::string_view id;
  Fate fate = Fate::changed;
  List<NodeChange> nodes;
  LogIndex first_index = 0;
  Bytes entries;
  Origin entries_origin = 0;

  static auto members(auto& self) {
    return std::tie(self.id, self.fate, self.nodes, self.first_index, self.entries, self.entries_origin);
  }
};

struct Diff {
  Seq seq = 0;
  int64_t time_ms = 0;
  List<ItemChange> items;

  static auto members(auto& self) { return std::tie(self.seq, self.time_ms, self.items); }
};

// An accepted request on a public item.
struct Announcement {
  uint32_t route = read_route;
  std::string_view node;
  Any body;

  static auto members(auto& self) { return std::tie(self.route, self.node, self.body); }
};

// An empty frame in its place is a replica's way to say that it is not serving.
struct News {
  Seq seq = 0;              // the newest
  int64_t deadline_ms = 0;  // the next, or 0
  List<Diff> diffs;
  List<Announcement> announcements;

  static auto members(auto& self) { return std::tie(self.seq, self.deadline_ms, self.diffs, self.announcements); }
  // A reader that is not at this number has missed something.
  Seq seq_before() const { return seq - diffs.size(); }
};

}  // namespace plenum::bus
