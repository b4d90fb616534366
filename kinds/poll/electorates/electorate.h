// Who may vote, as a poll's `voting` names it: an electorate turns a sender into a voter, or refuses them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "kinds/write.h"

namespace plenum::poll {

// Whose ballot a request is.
struct Elector {
  struct Record {
    std::string key;
    std::string value;
  };

  Pseudonym voter;
  Pseudonym player;             // in a room's quiz; none if it is the one that the ballot came with
  std::vector<Record> binding;  // ties an address or an invite to the voter, once the ballot is accepted
};

class Electorate {
 public:
  explicit Electorate(std::string_view name) : name(name) {}
  virtual ~Electorate() = default;

  // Whether it takes ballots that a host relays, or those that voters send themselves. An audit asks this too.
  virtual Refusal admits(bool /*relayed*/) const { return {}; }
  // For a ballot that is not relayed. `invite` is from `read_invite`, or null.
  virtual Result<Elector> elect(Write& write, View /*invite*/) const { return Elector{write.sender.voter}; }

  // Whether the host knows who may vote. Such a poll takes invites, seals its results from the host too, never
  // reopens and can't be public.
  virtual bool has_roll() const { return false; }
  // Settings that come with it, unless they are given too.
  virtual Value defaults() const { return Value::object(); }

  // What a tally states about the roll: declared, filled in, in words, and why that many voters are too many.
  virtual Fields tally_fields() const { return {}; }
  virtual void add_totals(const Value& /*poll*/, Value& /*tally*/) const {}
  virtual std::string report_totals(const Value& /*tally*/) const { return {}; }
  virtual std::string excess_in(const Value& /*tally*/, size_t /*voters*/) const { return {}; }

  const std::string_view name;
};

// The first is the default.
std::span<const Electorate* const> all_electorates();
// For a `voting` that this build lacks, one without a name, which admits nobody.
const Electorate& electorate_of(const Value& poll);

}  // namespace plenum::poll
