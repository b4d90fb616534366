// Batches of requests, before and after a validator. A cluster's stream keeps signed batches, so their layout is fixed.
#pragma once

#include <cstring>

#include "bus/list.h"
#include "bus/rights.h"
#include "kinds/identity.h"

namespace plenum::bus {

// Writes are numbered and applied in order. Reads are numbered only to match their answers.
enum class Lane : uint8_t { writes, reads };
inline constexpr std::array lanes{Lane::writes, Lane::reads};
template <>
Lane read<Lane>(View packed);

// Route numbers below those of the kinds.
constexpr uint32_t read_route = 0;
constexpr uint32_t derived_route = 1;
constexpr std::string_view derived_path = "/api/derived";

// Names one socket among those of all gateways. 0 is none, or several.
using Origin = uint64_t;

struct BatchHeader {
  uint64_t incarnation = 0;  // of the gateway
  Lane lane = Lane::writes;
  uint64_t counter = 0;
  int64_t time_ms = 0;  // set by the validator,
  Bytes seed;           // as is this

  static auto members(auto& self) {
    return std::tie(self.incarnation, self.lane, self.counter, self.time_ms, self.seed);
  }
};

// Stands for a msgId: a hash of it with its sender, and a hash of the request.
struct Memo {
  using Key = Fixed<16, struct MemoKeyTag>;
  using Check = Fixed<8, struct MemoCheckTag>;
  Key key;
  Check check;

  void pack(Packer& out) const { out.bytes({reinterpret_cast<const char*>(this), sizeof(Memo)}); }
  static Memo read(View packed) {
    Memo memo;
    if (packed.text().size() == sizeof memo) std::memcpy(&memo, packed.text().data(), sizeof memo);
    return memo;
  }
};

struct RawHead {
  uint32_t route = read_route;
  std::string_view target;  // a node's id
  Origin origin = 0;
  uint8_t rights = 0;
  VoterId voter;
  int64_t voter_since_ms = 0;
  Bytes address;
  std::string_view host_key;

  static auto members(auto& self) {
    return std::tie(self.route, self.target, self.origin, self.rights, self.voter, self.voter_since_ms, self.address,
                    self.host_key);
  }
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

  static auto members(auto& self) {
    return std::tie(self.route, self.target, self.origin, self.rights, self.voter, self.voter_since_ms, self.address,
                    self.claim.item, self.claim.role, self.claim.serial);
  }
  size_t members_to_pack() const { return claim.role == Role::none ? 7 : 10; }
};

// A request as a batch holds it.
template <typename Head>
struct PackedRequest {
  static constexpr bool is_flat = true;

  Any head;        // a Head, or null if it equals the one before
  Any message_id;  // or null. In a signed batch, a Memo
  Any body;

  static auto members(auto& self) { return std::tie(self.head, self.message_id, self.body); }
};

template <typename Head>
using RequestWriter = ListWriter<PackedRequest<Head>>;

// Goes through a batch's requests: `for (RequestReader request(batch.requests); request.next();)`.
template <typename Head>
class RequestReader {
 public:
  explicit RequestReader(const List<PackedRequest<Head>>& requests) : at_(requests.begin()), end_(requests.end()) {}

  bool next() {
    if (at_ == end_) return false;
    const PackedRequest<Head> request = *at_;
    ++at_;
    place = count_++;
    has_new_head = !request.head.is_null();
    if (has_new_head) head = read<Head>(request.head);
    message_id = request.message_id;
    body = request.body;
    return true;
  }
  // Of the requests that `next` has reached.
  size_t count() const { return count_; }

  size_t place = 0;
  bool has_new_head = false;
  Head head;
  View message_id;
  View body;

 private:
  typename List<PackedRequest<Head>>::Iterator at_;
  typename List<PackedRequest<Head>>::Iterator end_;
  size_t count_ = 0;
};

template <typename Head>
struct Batch {
  BatchHeader header;
  List<PackedRequest<Head>> requests;

  static auto members(auto& self) { return std::tie(self.header, self.requests); }
};
using RawBatch = Batch<RawHead>;
using SignedBatch = Batch<SignedHead>;
using SignedRequests = List<PackedRequest<SignedHead>>;

// On the bus, a SignedBatch follows the 64 bytes of its signature.
std::string sign_batch(const Signer& validator, std::string_view batch);
// The batch, if the signature holds.
std::optional<std::string_view> open_signed_batch(std::string_view validator_key, std::string_view signed_batch);
std::string_view without_signature(std::string_view signed_batch);
// Reads only the header, and checks no signature.
Lane lane_of(std::string_view signed_batch);

}  // namespace plenum::bus
