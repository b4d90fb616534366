// Batches of requests, before and after a validator.
//
// Both are [header, requests]. `requests` is flat, three entries a request: its head, or null if that equals the one
// before; its msgId (raw) or memo (signed), or null; and its body. A signed batch is 64 bytes of signature, and then
// that. A validator's verdict is [lane, counter, [place in the raw batch, error, ...]] and names what it left out.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/packer.h"
#include "common/stages.h"
#include "common/view.h"
#include "kinds/identity.h"

namespace plenum::bus {

// Writes are numbered and applied in order. Reads are numbered only to match their answers.
enum class Lane : uint8_t { writes, reads };
constexpr Lane lane_numbered(uint64_t number) { return number == 0 ? Lane::writes : Lane::reads; }

// Route numbers below those of the kinds.
constexpr uint32_t read_route = 0;
constexpr uint32_t derived_route = 1;
constexpr std::string_view derived_path = "/api/derived";

// What the gateway vouches for about a sender.
namespace right {
constexpr uint8_t admin = 1;
constexpr uint8_t sees_all = 2;
constexpr uint8_t exempt = 4;  // from limits for each address
constexpr uint8_t tabulator = 8;
constexpr uint8_t indexer = 16;
constexpr uint8_t gateway = 32;
}  // namespace right

// The stage that a sender with these rights is, if it derives nodes.
constexpr std::optional<Stage> deriver_with(uint8_t rights) {
  if ((rights & right::tabulator) != 0) return Stage::tabulator;
  return (rights & right::indexer) != 0 ? std::optional(Stage::indexer) : std::nullopt;
}

// Names one socket among those of all gateways. 0 is none, or several.
using Origin = uint64_t;

struct BatchHeader {
  uint64_t incarnation = 0;  // of the gateway
  Lane lane = Lane::writes;
  uint64_t counter = 0;
  int64_t time_ms = 0;    // set by the validator,
  std::string_view seed;  // as is this

  void pack(Packer& out) const;
  static BatchHeader read(View packed);
};

struct RawHead {
  uint32_t route = read_route;
  std::string_view target;  // a node's id
  Origin origin = 0;
  uint8_t rights = 0;
  VoterId voter;
  int64_t voter_since_ms = 0;
  std::string_view address;
  std::string_view host_key;

  void pack(Packer& out) const;
  static RawHead read(View packed);
  bool operator==(const RawHead& other) const = default;
};

struct SignedHead {
  uint32_t route = read_route;
  std::string_view target;  // for a creation, the new item's id
  Origin origin = 0;
  uint8_t rights = 0;
  Pseudonym voter;
  int64_t voter_since_ms = 0;
  AddressTag address;
  KeyClaim claim;

  void pack(Packer& out) const;
  static SignedHead read(View packed);
};

// Stands for a msgId: a hash of it with its sender, and a hash of the request.
struct Memo {
  using Key = Fixed<16, struct MemoKeyTag>;
  using Check = Fixed<8, struct MemoCheckTag>;
  Key key;
  Check check;
};

// What a request took from storage, where that is worth telling.
struct Cost {
  int64_t time_us = 0;  // of a read
  int64_t bytes = 0;    // that a write stored, or that a read's answer has
  int64_t items = 0;    // that a write made
};

// The costs of one batch's requests, as [place, time, bytes, items, ...].
struct Costs {
  void add(size_t place, const Cost& cost) {
    packed.natural(place).integer(cost.time_us).integer(cost.bytes).integer(cost.items);
    count += 4;
  }

  Packer packed;
  size_t count = 0;
};

void pack_batch(Packer& out, const BatchHeader& header, size_t count, std::string_view requests);
std::string sign_batch(const Signer& validator, std::string_view batch);
// The batch, if the signature holds.
std::optional<std::string_view> open_signed_batch(std::string_view validator_key, std::string_view signed_batch);
std::string_view without_signature(std::string_view signed_batch);
// Reads only the header, and checks no signature.
Lane lane_of(std::string_view signed_batch);

// An answer is an object, or an error as an array.
void pack_error(Packer& out, const Error& error);
Packed packed_error(const Error& error);
Refusal error_in(View answer);

}  // namespace plenum::bus
