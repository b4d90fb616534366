// Entries of any size as messages that NATS will take. Parts from different replicas may alternate in the stream.
#pragma once

#include <functional>
#include <map>

#include "common/view.h"
#include "storage/replica/bookmark.h"

namespace plenum::replica {

// Half of NATS's default max_payload, which leaves room for base64 when a message is fetched.
constexpr size_t part_bytes = 512 * 1024;

void split(uint64_t incarnation, uint64_t number, std::string_view entry,
           const std::function<void(std::string_view message)>& send);

// What it completes depends only on the messages from `oldest_incomplete` on, so a replica that starts again from
// there gets the same entries as one that never stopped.
class Joiner {
 public:
  struct Entry {
    uint64_t incarnation;
    uint64_t number;
    std::string bytes;
  };

  // The entry that this message completes. An entry that has lost a part is dropped.
  std::optional<Entry> take(Position position, std::string_view message);
  std::optional<Position> oldest_incomplete() const;

 private:
  struct Incomplete {
    Entry entry;
    Position first;
    uint64_t next_part = 0;
  };

  std::map<uint64_t, Incomplete> incomplete_;  // by incarnation
  Document document_;
};

}  // namespace plenum::replica
