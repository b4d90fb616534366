// What replicas of storage append to a cluster's stream, which keeps it: see storage/replica/replica.h.
#pragma once

#include "bus/list.h"

namespace plenum::bus {

struct StreamedBatch {
  static constexpr bool is_flat = true;

  size_t gateway = 0;  // as the appending replica numbers its links
  uint64_t settled_below = 0;
  Bytes signed_batch;

  static auto members(auto& self) { return std::tie(self.gateway, self.settled_below, self.signed_batch); }
};

struct StreamEntry {
  std::string_view replica;
  uint64_t applied_batches = 0;  // with `digest`, the replica's Claim
  ShortDigest digest;
  List<StreamedBatch> writes;

  static auto members(auto& self) { return std::tie(self.replica, self.applied_batches, self.digest, self.writes); }
};

// One message of the stream: a piece of a packed StreamEntry.
struct StreamPart {
  uint64_t incarnation = 0;  // of the replica
  uint64_t entry = 0;
  uint64_t part = 0;
  uint64_t parts = 0;
  Bytes bytes;

  static auto members(auto& self) { return std::tie(self.incarnation, self.entry, self.part, self.parts, self.bytes); }
};

}  // namespace plenum::bus
