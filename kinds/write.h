// The three steps of a write: a validator checks it alone, storage admits and merges it, and a gateway completes the
// answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/packer.h"
#include "kinds/item.h"
#include "kinds/schema/shape.h"

namespace plenum {

// The validator's step. It sees no state and no clock, so the same request always gives the same `out`, which is how
// a repeated msgId is recognised.
struct Validation {
  View body;    // as `Checker` gives it
  Packer& out;  // takes exactly one value: the body that `apply` gets
  const Secret& secret;
  std::string_view item;  // empty when the route creates one
  VoterId voter;          // may be none
  bool has_key;           // a genuine host key or an admin account came with it; storage checks what for
  const Namer& relay;     // names the voters that a host relays to this item
};

struct Sender {
  Role role = Role::none;  // on this item
  Pseudonym voter;         // may be none, unless the route needs a voter
  AddressTag address;
  int64_t voter_since_ms = 0;   // when the identity was made
  bool address_exempt = false;  // the operator's own machine, or an account: no limit for each address applies
};

// Storage's step: a deterministic function of the state and the request. Refuse before changing anything.
class Write {
 public:
  virtual ~Write() = default;

  World& world;
  Item& item;             // for a route that creates, new and with only `type` and `createdAt`
  std::string_view part;  // of the route's :id, such as "-7" for a post
  View body;
  const Sender& sender;
  int64_t now_ms;
  Packer& answer;  // takes at most one object. Left empty, it is {}, or {"id", "hostKey", "url"} for a creation

  // Unpredictable, and the same on every replica.
  virtual Digest random() = 0;
  // Another new item, with only `type` and `createdAt`. Kind::create fills it in.
  virtual Item& create(const Kind& kind) = 0;
  // Applies the item's `newVoters` and `maxVotersPerAddress` to the sender, and counts them against their address.
  // It may write, so call it after every other check. `default_cap` applies where the host has set none.
  virtual Refusal admit_voter(int64_t default_cap = 0) = 0;
  // For a public item only: the body as anyone may see it on the validated channels.
  virtual void announce(const Value& public_body) = 0;

 protected:
  Write(World& world, Item& item, std::string_view part, View body, const Sender& sender, int64_t now_ms,
        Packer& answer)
      : world(world), item(item), part(part), body(body), sender(sender), now_ms(now_ms), answer(answer) {}
};

// The gateway's step, for what must never be stored.
struct Finishing {
  Value& answer;
  std::string_view item;
  const Secret& secret;
  std::string_view base_url;  // ends with "/"
};

// Who may call a route. A key or an admin account passes for a voter, and a host for a moderator.
enum class Need : uint8_t { creation, voter, moderator, host };

struct WriteRoute {
  // Each returns the route, changed.
  WriteRoute creating() &&;
  WriteRoute packed_by(Refusal (*step)(Validation&), Value (*spelled_by)(View body) = nullptr) &&;
  WriteRoute finished_by(void (*step)(Finishing&)) &&;
  // It costs about what its bytes do, whatever the state. Other routes take turns.
  WriteRoute light() &&;
  // It works at the storage cap, except for a body, as the client sent it, that `adding` is true of.
  WriteRoute upkeep(bool (*adding)(View body) = [](View) { return false; }) &&;

  std::string_view method;
  std::string_view pattern;  // with one ":id", a node of the kind; with none for a creation
  std::string_view summary;
  Need need = Need::host;
  Shape body;
  Shape answer;
  Refusal (*apply)(Write&) = nullptr;

  int status = 200;
  // Checks what `body` can't state, and gives `apply` something other than the body itself.
  Refusal (*pack)(Validation&) = nullptr;
  // Spells out a body that `pack` has packed tightly, for the validated channels.
  Value (*spell)(View body) = nullptr;
  // A creation's answer always gets "hostKey" and "url" for its "id" first.
  void (*finish)(Finishing&) = nullptr;
  // Set on the one route that poll/vote leads to: the field of its messages that holds the :id.
  std::string_view vote_field = {};
  // Gets a request that will soon be applied to this item, to prefetch what it will need.
  void (*expect)(const Item& item, std::string_view part, const Pseudonym& sender, View body) = nullptr;
  bool is_light = false;
  bool (*adds)(View body) = nullptr;  // without it, all but a DELETE add content
};

}  // namespace plenum
