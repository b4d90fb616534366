// Checking an audit file, line by line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/flat_map.h"
#include "kinds/identity.h"
#include "kinds/poll/count.h"
#include "kinds/poll/merkle.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {

class Audit {
 public:
  // From the file's first line. A refusal means that it is not an audit file at all.
  static Result<Audit> start(std::string_view first_line);

  // Each later line, without its line end.
  void add(std::string_view line);
  // A sentence for each thing that is wrong; none if the whole file holds. `key` is the signer to trust.
  std::vector<std::string> faults(std::string_view key);

  // As the first line states them.
  const Value& poll() const { return (*head_)["poll"]; }
  const Value& tally() const { return (*head_)["tally"]; }
  const std::string& key() const { return key_; }

  struct Found {
    uint64_t index;
    Ballot ballot;  // valid until the next `add`
  };
  // The voter's last ballot.
  std::optional<Found> ballot_of(const Pseudonym& voter);
  // Has `add` note whose ballot is at `index`.
  void watch(uint64_t index) { watched_index_ = index; }
  const Pseudonym& watched_voter() const { return watched_voter_; }

 private:
  struct Held {
    uint64_t index;
    size_t offset;  // in contents_
    uint32_t size;
    bool relayed;
  };
  // A file's pseudonyms may be made up, so they can't serve as their own hash.
  struct VoterHash {
    size_t operator()(const Pseudonym& voter) const { return std::hash<std::string_view>()(voter.view()); }
  };

  Audit(Value head, std::string key);
  Refusal count_ballot(View fields, const Pseudonym& voter, uint64_t index);
  Ballot ballot_in(const Held& held) const;
  std::vector<std::string> miscounted_fields();

  std::unique_ptr<const Value> head_;  // the count refers to it
  std::string key_;
  Rules rules_;
  Count count_;
  MerkleTree tree_{64};
  Document document_;
  FlatMap<Pseudonym, Held, VoterHash> latest_;
  std::string contents_;
  std::string first_bad_line_;
  std::optional<uint64_t> watched_index_;
  Pseudonym watched_voter_;
};

}  // namespace plenum::poll
