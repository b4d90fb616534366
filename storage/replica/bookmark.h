// Where a replica's store stands in the stream. Storage saves it in the same commit as the data.
#pragma once

#include <deque>
#include <optional>
#include <stdexcept>

#include "common/crypto.h"
#include "storage/store.h"

namespace plenum::replica {

// A message's number in the stream, from 1.
using Position = uint64_t;

// This store cannot go on as a replica of this stream.
struct Disagreement : std::runtime_error {
  explicit Disagreement(const std::string& reason, bool is_lasting = false)
      : std::runtime_error(reason), lasting(is_lasting) {}
  bool lasting;  // a restart might not find it again
};

// What a replica has made of the stream so far. Replicas that are alike have the same digest at the same count.
struct Claim {
  uint64_t batches = 0;
  ShortDigest digest;  // of every batch applied, with its answers and its diff
};

class Bookmark {
 public:
  // Each is called by Storage, inside a transaction. A store with no bookmark gets one at position 0.
  static bool is_in(const Store& store);
  static void remove_from(Store& store);
  void load(const Store& store, std::string_view instance_key);
  void save(Store& store);
  void note(std::string_view seed, std::string_view answers, std::string_view diff);
  // Messages that change nothing need no commit, but the saved position must stay within the stream's retention.
  bool is_overdue() const;

  Claim claim() const { return {batches_, digests_.back()}; }
  // Nothing if the claim is older than this remembers. Ask only once all that the claimant had read is applied.
  std::optional<bool> agrees_with(const Claim& claim) const;

  ShortDigest origin;        // of the store as it was at position 0, which names the stream
  Position position = 0;     // of the last message read
  ShortDigest message_hash;  // of that message
  Position reread_from = 1;  // after a restart: that message, or the first part of an entry that was incomplete
  size_t unsaved_bytes = 0;

 private:
  Position saved_position_ = 0;
  uint64_t batches_ = 0;
  std::deque<ShortDigest> digests_;  // the last is for `batches_`
};

// Stands for a message or a store in a bookmark.
ShortDigest fingerprint(std::string_view bytes);

}  // namespace plenum::replica
