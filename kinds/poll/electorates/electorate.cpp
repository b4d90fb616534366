#include "kinds/poll/electorates/electorate.h"

#include <array>

#include "kinds/poll/electorates/invites.h"

namespace plenum::poll {
namespace {

// An address belongs to the first voter who uses it.
class Addresses final : public Electorate {
 public:
  Addresses() : Electorate("address") {}

  Result<Elector> elect(Write& write, View /*invite*/) const override {
    const Pseudonym& voter = write.sender.voter;
    std::string key = 'a' + std::string(write.sender.address.view());
    const auto holder = write.item.record(key);
    if (!holder) return Elector{voter, {}, {{std::move(key), std::string(voter.view())}}};
    if (*holder == voter.view()) return Elector{voter};
    return refused<Code::conflict, "addressUsed",
                   "Someone has already voted from this network address, and this poll takes one ballot from each.">();
  }
};

class Relayed final : public Electorate {
 public:
  Relayed() : Electorate("relay") {}

  Refusal admits(bool relayed) const override {
    if (relayed) return {};
    return refused<Code::forbidden, "relayedOnly",
                   "This poll takes only ballots that its host relays, with hostKey and voter.">();
  }
};

class Unknown final : public Electorate {
 public:
  Unknown() : Electorate("") {}

  Refusal admits(bool /*relayed*/) const override {
    return refused<Code::conflict, "unknownVoting",
                   "This release does not know this poll's voting. Use a newer one.">();
  }
};

}  // namespace

std::span<const Electorate* const> all_electorates() {
  static const Electorate devices("device");
  static const Addresses addresses;
  static const Relayed relayed;
  static const std::array<const Electorate*, 4> all{&devices, &addresses, &invite_holders(), &relayed};
  return all;
}

const Electorate& electorate_of(const Value& poll) {
  static const Unknown unknown;
  const std::string_view name = poll["voting"].text();
  for (const Electorate* electorate : all_electorates()) {
    if (electorate->name == name) return *electorate;
  }
  return unknown;
}

}  // namespace plenum::poll
