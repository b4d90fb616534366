// A poll's invite codes, by their serial numbers.
#pragma once

#include "kinds/personal_code.h"

namespace plenum::poll {

// They are personal codes, except in a poll that had issued some before those existed. Such a poll has no tag, and
// its codes are a keyed hash of the serial, followed by the serial masked with a keyed hash of that.
class InviteCodes {
 public:
  InviteCodes(const Secret& secret, std::string_view poll)
      : personal_(secret), tag_(personal_.tag_of(poll)), untagged_key_(secret.derive_short("invite", {poll})) {}

  uint64_t tag() const { return tag_; }
  std::string code(uint32_t serial, bool tagged) const;
  // Empty if `number` is not a code of this poll. Whether it has been issued is for storage to say.
  std::optional<uint32_t> serial(uint64_t number) const;

 private:
  uint64_t untagged_number(uint32_t serial) const;

  PersonalCodes personal_;
  uint64_t tag_;
  ShortDigest untagged_key_;
};

}  // namespace plenum::poll
