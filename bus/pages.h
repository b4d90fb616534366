// The queries that hold for every kind, and their answers. Accounts with the grant may ask "items", "nodes" and
// "entries". Those that start with "#" are for the stages, and withhold nothing. Each `next` is the `from` of the page
// after, and is missing on the last.
#pragma once

#include "bus/news.h"

namespace plenum::bus {

// The poll/get that asks it, about `node` or about all items.
template <typename Query>
Value request_for(const Query& query, std::string_view node = {}) {
  Value request = from_msgpack(packed(query));
  if (!node.empty()) request.add("node", node);
  return std::move(request.add("query", Query::query));
}

struct ListItems {
  static constexpr std::string_view query = "items";
  static constexpr std::array keys{"from"};

  std::string_view from;

  static auto members(auto& self) { return std::tie(self.from); }
};

// Those that nothing has changed since then. An item in a room lasts as long as the room.
struct ListUnused {
  static constexpr std::string_view query = "#unused";
  static constexpr std::array keys{"from", "beforeMs"};

  std::string_view from;
  int64_t before_ms = 0;

  static auto members(auto& self) { return std::tie(self.from, self.before_ms); }
};

struct ItemPage {
  static constexpr std::array keys{"items", "next", "seq"};

  std::vector<std::string> items;
  std::optional<std::string> next;
  Seq seq = 0;

  static auto members(auto& self) { return std::tie(self.items, self.next, self.seq); }
};

// The items that changed after a diff, or else after the asking stage's checkpoint.
struct ListChanged {
  static constexpr std::string_view query = "#changed";
  static constexpr std::array keys{"from"};

  std::optional<Seq> from;

  static auto members(auto& self) { return std::tie(self.from); }
};

struct ChangedPage {
  static constexpr std::array keys{"items", "next", "gone"};

  std::vector<std::string> items;
  std::optional<Seq> next;
  bool gone = false;  // the diff log no longer says

  static auto members(auto& self) { return std::tie(self.items, self.next, self.gone); }
};

struct ListNodes {
  static constexpr std::string_view query = "nodes";
  static constexpr std::array keys{"from"};

  std::string_view from;

  static auto members(auto& self) { return std::tie(self.from); }
};

struct NodePage {
  static constexpr std::array keys{"nodes", "size", "next", "seq"};

  Any nodes;          // fields by id
  LogIndex size = 0;  // of the log
  std::optional<std::string> next;
  Seq seq = 0;

  static auto members(auto& self) { return std::tie(self.nodes, self.size, self.next, self.seq); }
};

struct ListEntries {
  static constexpr std::string_view query = "entries";
  static constexpr std::array keys{"from"};

  uint64_t from = 0;

  static auto members(auto& self) { return std::tie(self.from); }
};

struct EntryPage {
  static constexpr std::array keys{"entries", "size", "next", "seq"};

  Any entries;  // each as poll/diff shows it
  LogIndex size = 0;
  std::optional<LogIndex> next;
  Seq seq = 0;

  static auto members(auto& self) { return std::tie(self.entries, self.size, self.next, self.seq); }
};

struct ReadLog {
  static constexpr std::string_view query = "#log";
  static constexpr std::array keys{"from"};

  uint64_t from = 0;

  static auto members(auto& self) { return std::tie(self.from); }
};

struct LogPage {
  static constexpr std::array keys{"entries", "size", "seq"};

  Bytes entries;  // for `read_entries`
  LogIndex size = 0;
  Seq seq = 0;

  static auto members(auto& self) { return std::tie(self.entries, self.size, self.seq); }
};

// A stretch of the diff log as poll/diff shows it, by today's permissions. Without the grant, it leaves out the diffs
// that show nothing.
struct ReadDiffs {
  static constexpr std::string_view query = "#diffs";
  static constexpr std::array keys{"since", "granted"};

  Seq since = 0;
  bool granted = false;

  static auto members(auto& self) { return std::tie(self.since, self.granted); }
};

struct ShownDiff {
  Seq seq = 0;
  Any nodes;
  Any origins;  // of each of the nodes

  static auto members(auto& self) { return std::tie(self.seq, self.nodes, self.origins); }
};

struct DiffPage {
  static constexpr std::array keys{"diffs", "reached", "gone"};

  List<ShownDiff> diffs;
  Seq reached = 0;
  bool gone = false;

  static auto members(auto& self) { return std::tie(self.diffs, self.reached, self.gone); }
};

template <Literal name>
struct WithoutArguments {
  static constexpr std::string_view query = name;
  void pack(Packer& out) const { out.object(0); }
  static WithoutArguments read(View /*packed*/) { return {}; }
};

// It is answered after every diff that there was.
using AwaitDiffs = WithoutArguments<"#seq">;

// All that a gateway needs to decide who sees what of one node.
using Watch = WithoutArguments<"#watch">;
struct Watched {
  static constexpr std::array keys{"item", "room", "fields"};

  Any item;
  Any room;    // null if it has none
  Any fields;  // null if there is no such node

  static auto members(auto& self) { return std::tie(self.item, self.room, self.fields); }
};

struct AskTookPart {
  static constexpr std::string_view query = "#tookPart";
  static constexpr std::array keys{"voter"};

  Pseudonym voter;

  static auto members(auto& self) { return std::tie(self.voter); }
};

struct TookPart {
  static constexpr std::array keys{"tookPart"};

  bool took_part = false;

  static auto members(auto& self) { return std::tie(self.took_part); }
};

}  // namespace plenum::bus
