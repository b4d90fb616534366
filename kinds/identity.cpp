#include "kinds/identity.h"

#include "common/encoding.h"

namespace plenum {
namespace {

// A key is the item's id, a digit for the role, the serial, a dash and the proof.
constexpr size_t proof_size = 22;

// One letter or digit for each byte.
std::string random_name(std::string_view randomness) {
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  std::string name;
  for (const char byte : randomness) name += digits[static_cast<uint8_t>(byte) % digits.size()];
  return name;
}

}  // namespace

std::string new_item_id(char prefix, const Digest& randomness) {
  return prefix + random_name(randomness.view().substr(0, item_id_size - 1));
}

std::string make_host_key(const Secret& secret, const KeyClaim& claim) {
  const std::string stated = claim.item + std::to_string(static_cast<int>(claim.role)) + std::to_string(claim.serial);
  return stated + '-' + random_name(secret.derive("host key", {stated}).view().substr(0, proof_size));
}

std::optional<KeyClaim> read_host_key(const Secret& secret, std::string_view key) {
  const size_t dash = key.find('-');
  if (dash == std::string_view::npos || dash < item_id_size + 2) return std::nullopt;
  const int role = key[item_id_size] - '0';
  const auto serial = from_decimal(key.substr(item_id_size + 1, dash - item_id_size - 1));
  if (!serial || role < static_cast<int>(Role::relay) || role > static_cast<int>(Role::host)) return std::nullopt;
  KeyClaim claim{std::string(item_of(key)), static_cast<Role>(role), static_cast<uint32_t>(*serial)};
  if (!equal_in_constant_time(key, make_host_key(secret, claim))) return std::nullopt;
  return claim;
}

}  // namespace plenum
