// Ids, pseudonyms and host keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/crypto.h"

namespace plenum {

// The number of a diff.
using Seq = uint64_t;

// Known only to gateways, validators and the voter.
using VoterId = Fixed<16, struct VoterIdTag>;
// A voter as one item knows them. At this size a ballot's Merkle leaf fits one SHA-256 block.
using Pseudonym = Fixed<10, struct PseudonymTag>;
// A network address as one item knows it.
using AddressTag = Fixed<8, struct AddressTagTag>;

// An item's id is its kind's prefix and 15 random letters and digits. A node's id is its item's id and then a part:
// "" for the item itself, "/tally", or "-" and a child's name, as in "-7" and "-7/tally".
constexpr size_t item_id_size = 16;
// The instance's own item.
constexpr std::string_view home_id = "home";
inline std::string_view item_of(std::string_view node) {
  return node.substr(0, node.starts_with(home_id) ? home_id.size() : item_id_size);
}
inline std::string_view part_of(std::string_view node) { return node.substr(item_of(node).size()); }
std::string new_item_id(char prefix, const Digest& randomness);

// The numbers are part of host keys.
enum class Role : uint8_t { none, relay, moderator, host };

// What a host key says about itself. Keys are derived, never stored: a validator checks that Plenum made the key, and
// `role_on` (kinds/access.h) says what it is still good for.
struct KeyClaim {
  std::string item;
  Role role = Role::none;
  uint32_t serial = 0;
};

std::string make_host_key(const Secret& secret, const KeyClaim& claim);
std::optional<KeyClaim> read_host_key(const Secret& secret, std::string_view key);
// The start of a key, which those of one item and role share.
inline std::string_view item_and_role_of(std::string_view key) { return key.substr(0, item_id_size + 1); }

// Derives the names under which one item knows people. Each purpose gives unrelated names.
class Namer {
 public:
  Namer(const Secret& secret, std::string_view purpose, std::string_view item)
      : key_(secret.derive_short(purpose, {item})) {}

  template <typename Name = Pseudonym>
  Name name(std::string_view who) const {
    return Name::from(short_hash(key_, who).view().substr(0, sizeof(Name)));
  }

 private:
  ShortDigest key_;
};

// The purpose of the pseudonym that `Sender` and `Reader` carry.
constexpr std::string_view voter_purpose = "voter";

}  // namespace plenum
