// The three steps of a write: a validator checks it alone, storage admits and merges it, and a gateway completes the
// answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/packer.h"
#include "kinds/input.h"
#include "kinds/item.h"
#include "kinds/limits.h"

namespace plenum {

// The validator's step. It sees no state and no clock, so the same request always gives the same `out`, which is how
// a repeated msgId is recognised.
struct Validation {
  Input input;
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
  std::string_view method;
  std::string_view pattern;  // with one ":id", a node of the kind; with none for a creation
  std::string_view summary;  // for the OpenAPI description
  Need need = Need::host;
  int status = 200;
  Refusal (*validate)(Validation&) = nullptr;
  Refusal (*apply)(Write&) = nullptr;
  // A creation's answer always gets "hostKey" and "url" for its "id" first.
  void (*finish)(Finishing&) = nullptr;
  // Set on the one route that poll/vote leads to: the field of its messages that holds the :id.
  std::string_view vote_field = {};
  // Spells out a body that `validate` has packed tightly, for the validated channels.
  Value (*spell)(View body) = nullptr;
  // Gets a request that will soon be applied to this item, to prefetch what it will need.
  void (*expect)(const Item& item, std::string_view part, const Pseudonym& sender, View body) = nullptr;
  // It costs about what its bytes do, whatever the state. Other routes take turns. See `light` in routes.h.
  bool is_light = false;
  // Whether a body, as the client sent it, adds content. Without this, all but a DELETE do, and the storage cap
  // refuses them. See `upkeep` in routes.h.
  bool (*adds)(View body) = nullptr;
};

// Steps that every kind shares.

// For a route without a body.
Refusal validate_nothing(Validation& validation);
// Reads `title`, `newVoters`, `maxVotersPerAddress` and, on creation, `public` into `fields`.
void read_item_settings(Input& input, Value& fields, bool creating, const TextRules& title = {title_characters});
// Sets the item's fields, and notes the time if they shut out new voters.
void set_item_settings(Item& item, const Value& changes, int64_t now_ms);
// A creation that is no more than Kind::create.
Refusal apply_creation(Write& write);
Refusal apply_deletion(Write& write);
// For a new key. It is never the same twice, so a revoked key can't come back.
int64_t take_key_serial(Item& item);
// Replaces the item's host key, and answers {"hostKey"}.
Refusal apply_rotation(Write& write);
void finish_rotation(Finishing& finishing);

}  // namespace plenum
