// Invite codes, which are derived from a serial number and never stored.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/crypto.h"

namespace plenum::poll {

// A code is 60 bits in Crockford's base 32: a 40-bit keyed hash of the serial, and the 20-bit serial masked by a keyed
// hash of those 40. So a guess succeeds with a chance of (codes issued) / 2^60.
class InviteCodes {
 public:
  InviteCodes(const Secret& secret, std::string_view poll) : key_(secret.derive_short("invite", {poll})) {}

  std::string code(uint32_t serial) const;
  // Empty if `typed` is not a code of this poll. Whether it has been issued is for storage to say.
  std::optional<uint32_t> serial(std::string_view typed) const;

 private:
  uint64_t hash(char purpose, uint64_t number, int bits) const;

  ShortDigest key_;
};

}  // namespace plenum::poll
