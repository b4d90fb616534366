#include "kinds/poll/invite_code.h"

#include "common/encoding.h"
#include "kinds/poll/limits.h"

namespace plenum::poll {
namespace {

constexpr std::string_view digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr int digit_bits = 5;
constexpr int serial_bits = 20;
constexpr int proof_bits = 40;
constexpr int code_digits = (serial_bits + proof_bits) / digit_bits;
static_assert(invites_per_poll <= 1 << serial_bits);

char as_meant(char typed) {
  const char upper = typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
  if (upper == 'O') return '0';
  return upper == 'I' || upper == 'L' ? '1' : upper;
}

}  // namespace

std::string InviteCodes::code(uint32_t serial) const {
  const uint64_t proof = hash('p', serial, proof_bits);
  const uint64_t number = proof << serial_bits | (serial ^ hash('m', proof, serial_bits));
  std::string code;
  for (int place = code_digits - 1; place >= 0; --place) {
    code += digits[(number >> (place * digit_bits)) % digits.size()];
    if (place > 0 && place % 4 == 0) code += '-';
  }
  return code;
}

std::optional<uint32_t> InviteCodes::serial(std::string_view typed) const {
  uint64_t number = 0;
  int count = 0;
  for (const char character : typed) {
    if (character == '-' || character == ' ') continue;
    const size_t digit = digits.find(as_meant(character));
    if (digit == std::string_view::npos || ++count > code_digits) return std::nullopt;
    number = number << digit_bits | digit;
  }
  const uint64_t proof = number >> serial_bits;
  const auto serial = static_cast<uint32_t>((number % (1U << serial_bits)) ^ hash('m', proof, serial_bits));
  if (count != code_digits || proof != hash('p', serial, proof_bits)) return std::nullopt;
  return serial;
}

uint64_t InviteCodes::hash(char purpose, uint64_t number, int bits) const {
  return from_key(short_hash(key_, purpose + to_key(number)).view()) >> (64 - bits);
}

}  // namespace plenum::poll
