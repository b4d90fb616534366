// Codes such as 7KQ2-M9XD-4TFA, each for one person. They are derived and never stored, and one alone leads to its
// item.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/crypto.h"

namespace plenum {

constexpr int code_tag_bits = 40;
constexpr int code_serial_bits = 20;

// A code is a number of 60 bits, in Crockford's base 32.
std::string spell_code(uint64_t number);
std::optional<uint64_t> code_number(std::string_view typed);

struct PersonalCode {
  uint64_t tag = 0;  // stands for the item
  uint32_t serial = 0;
};

// The number is the tag and the serial under a keyed permutation. So a guess is some code of an item with a chance of
// (its codes) / 2^60.
class PersonalCodes {
 public:
  explicit PersonalCodes(const Secret& secret) : key_(secret.derive_short("personal code")) {}

  uint64_t tag_of(std::string_view item) const;
  uint64_t number_of(PersonalCode code) const;
  // Every number reads as some code: compare its tag.
  PersonalCode read(uint64_t number) const;

 private:
  void mix(PersonalCode& code, int round) const;

  ShortDigest key_;
};

// The first `bits` of a keyed hash of a number, different for each `purpose`.
uint64_t hash_bits(const ShortDigest& key, char purpose, uint64_t number, int bits);

}  // namespace plenum
