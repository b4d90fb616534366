#include "kinds/personal_code.h"

#include "common/encoding.h"
#include "common/likeness.h"

namespace plenum {
namespace {

constexpr std::string_view digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr int digit_bits = 5;
constexpr int code_digits = (code_tag_bits + code_serial_bits) / digit_bits;
// Of a Feistel network: as many as NIST's FF1 takes for short numbers.
constexpr int rounds = 10;

char as_meant(char typed) {
  if (typed == 'O') return '0';
  return typed == 'I' || typed == 'L' ? '1' : typed;
}

}  // namespace

std::string spell_code(uint64_t number) {
  std::string code;
  for (int place = code_digits - 1; place >= 0; --place) {
    code += digits[(number >> (place * digit_bits)) % digits.size()];
    if (place > 0 && place % 4 == 0) code += '-';
  }
  return code;
}

std::optional<uint64_t> code_number(std::string_view typed) {
  const std::string code = code_in(typed);
  if (code.size() != code_digits) return std::nullopt;
  uint64_t number = 0;
  for (const char character : code) {
    const size_t digit = digits.find(as_meant(character));
    if (digit == std::string_view::npos) return std::nullopt;
    number = number << digit_bits | digit;
  }
  return number;
}

uint64_t PersonalCodes::tag_of(std::string_view item) const {
  return from_key(short_hash(key_, item).view()) >> (64 - code_tag_bits);
}

uint64_t PersonalCodes::number_of(PersonalCode code) const {
  for (int round = 0; round < rounds; ++round) mix(code, round);
  return code.tag << code_serial_bits | code.serial;
}

PersonalCode PersonalCodes::read(uint64_t number) const {
  PersonalCode code{number >> code_serial_bits, static_cast<uint32_t>(number % (1U << code_serial_bits))};
  for (int round = rounds - 1; round >= 0; --round) mix(code, round);
  return code;
}

// It undoes itself.
void PersonalCodes::mix(PersonalCode& code, int round) const {
  if (round % 2 == 0) {
    code.tag ^= hash_bits(key_, static_cast<char>(round), code.serial, code_tag_bits);
  } else {
    code.serial ^= static_cast<uint32_t>(hash_bits(key_, static_cast<char>(round), code.tag, code_serial_bits));
  }
}

uint64_t hash_bits(const ShortDigest& key, char purpose, uint64_t number, int bits) {
  return from_key(short_hash(key, purpose + to_key(number)).view()) >> (64 - bits);
}

}  // namespace plenum
