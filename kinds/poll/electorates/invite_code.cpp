#include "kinds/poll/electorates/invite_code.h"

#include "kinds/poll/limits.h"

namespace plenum::poll {

static_assert(invites_per_poll <= 1 << code_serial_bits);

std::string InviteCodes::code(uint32_t serial, bool tagged) const {
  return spell_code(tagged ? personal_.number_of({tag_, serial}) : untagged_number(serial));
}

std::optional<uint32_t> InviteCodes::serial(uint64_t number) const {
  if (const PersonalCode code = personal_.read(number); code.tag == tag_) return code.serial;
  const uint64_t mask = hash_bits(untagged_key_, 'm', number >> code_serial_bits, code_serial_bits);
  const auto serial = static_cast<uint32_t>((number % (1U << code_serial_bits)) ^ mask);
  return untagged_number(serial) == number ? std::optional(serial) : std::nullopt;
}

uint64_t InviteCodes::untagged_number(uint32_t serial) const {
  const uint64_t proof = hash_bits(untagged_key_, 'p', serial, code_tag_bits);
  return proof << code_serial_bits | (serial ^ hash_bits(untagged_key_, 'm', proof, code_serial_bits));
}

}  // namespace plenum::poll
