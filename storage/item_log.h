// One item's append-only log, stored in chunks of about a page, so that a commit writes few rows.
#pragma once

#include <string>
#include <vector>

#include "common/buffer.h"
#include "kinds/item.h"
#include "storage/store.h"

namespace plenum {

class ItemLog {
 public:
  ItemLog(Store& store, std::string item);

  LogIndex size() const { return size_; }
  LogIndex append(std::string_view packed, std::optional<LogIndex> replaces, Seq seq);
  // Stores what has been appended. Call it before the seq changes.
  void flush();
  LogEntry entry(LogIndex index) const;
  void scan(LogIndex from, const std::function<bool(const LogEntry&)>& visit) const;

 private:
  // A stored chunk is a ChunkHeader, a Slot for each entry, and the entries. Numbers are little-endian.
  struct ChunkHeader {
    uint64_t seq;
    uint32_t first;
    uint32_t count;
  };
  struct Slot {
    uint32_t end;  // of the entry's bytes
    uint32_t replaces;
  };
  struct Chunk {
    ChunkHeader header{};
    const char* slots = nullptr;
    const char* entries = nullptr;

    static Chunk stored(std::string_view row);
    bool holds(LogIndex index) const { return index - header.first < header.count; }
    LogEntry entry(LogIndex index) const;
  };

  Chunk open_chunk() const;

  Store& store_;
  std::string item_;
  LogIndex size_ = 0;
  Seq open_seq_ = 0;
  std::vector<Slot> open_slots_;
  Buffer open_entries_;
  mutable Chunk last_read_;
  mutable uint64_t last_read_generation_ = 0;
};

}  // namespace plenum
