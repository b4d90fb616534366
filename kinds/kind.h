// A kind of content: rules without I/O. A new kind is a folder, a line in registry.cpp and its tests.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "kinds/derivation.h"
#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum {

// How much of a node a reader sees. Readers with equal sight get the same bytes, and one whose sight changes gets a
// fresh snapshot. A kind may use the numbers between these two.
using Sight = uint8_t;
constexpr Sight no_sight = 0;
constexpr Sight full_sight = 255;

struct NodeState {
  const Value& item;  // the fields of the item's own node
  std::string_view part;
  const Value& fields;
};

class Kind {
 public:
  virtual ~Kind() = default;

  // The `type` of its items. Their ids start with its first letter.
  virtual std::string_view name() const = 0;
  virtual std::span<const WriteRoute> write_routes() const = 0;
  virtual std::span<const ReadRoute> read_routes() const = 0;

  // Creating, which a room also does for its items: `read_settings` in a validator, then `create` in storage.
  virtual Value read_settings(Input& input) const = 0;
  virtual Refusal create(Item& item, const Value& settings, int64_t now_ms) const = 0;
  // The settings from which `create` makes an empty, open copy of the item.
  virtual Value settings_of(const Item& item) const = 0;
  // Roughly what `create` costs with them, in bytes.
  virtual size_t weight_of(const Value& settings) const { return to_msgpack(settings).size(); }
  // The time given to Item::wake_at has come.
  virtual void wake(World& /*world*/, Item& /*item*/) const {}
  // Runs just before the item is destroyed.
  virtual void destroying(World& /*world*/, Item& /*item*/) const {}
  // The item's room has added, shown or hidden it, or has set or removed its field `replaced`.
  virtual void rescheduled(World& /*world*/, Item& /*item*/) const {}
  // An item whose `_room` is this one is about to be destroyed on its own.
  virtual void losing(World& /*world*/, Item& /*room*/, std::string_view /*item*/) const {}

  // For the home, at the end of a batch that changed a public item's own state, or deleted it.
  virtual void public_item_used(World& /*world*/, const Item& /*item*/) const {}
  virtual void public_item_deleted(World& /*world*/, std::string_view /*item*/) const {}

  // Who sees what. `show` removes from `fields` what that sight excludes; it also gets patches, for poll/diff.
  virtual Sight sight(const NodeState& /*node*/, const Reader& /*reader*/) const { return full_sight; }
  virtual void show(const Value& /*item*/, std::string_view /*part*/, Sight /*sight*/, Value& /*fields*/) const {}
  // Removes from a past patch, on its way to poll/diff without a grant, what has been hidden since.
  virtual void redact(const Item& /*item*/, std::string_view /*part*/, Value& /*patch*/) const {}
  // Whether a field of this name holds what people wrote. Once it changes, its earlier values leave the diff log.
  virtual bool holds_text(std::string_view field) const { return field == "title"; }
  // Whether `sight` looks at Reader::took_part for this item, and whether that holds for a voter.
  virtual bool rewards_taking_part(const Value& /*item*/) const { return false; }
  virtual bool took_part(const Item& /*item*/, const Pseudonym& /*voter*/) const { return false; }
  // The fields of a node that is stored only once it has content, such as an empty listing; null if there is none.
  virtual Value blank(const Item& /*item*/, std::string_view /*part*/) const { return {}; }
  // Adds a log entry to the `nodes` of a poll/diff message, as far as this reader may see it today.
  virtual void describe(const Item& /*item*/, const Reader& /*reader*/, LogIndex /*index*/, View /*entry*/,
                        View /*replaced*/, Value& /*nodes*/) const {}

  // A streamed node is too large for a snapshot. Its changes come from Item::stream, and a subscription starts with
  // the query "since", whose argument `since` may be null. That answers {"fields"} with what changed after `since`,
  // or {"snapshot": true, "image": PATH} with a path below the base URL.
  virtual bool streams(std::string_view /*part*/) const { return false; }
  // Answers with an object, or null for a name that it does not know. "me" is what GET /api/me/ID gives.
  virtual Result<Value> query(const Query& /*query*/) const { return Value(); }
  // In a validator: what only the secret can tell about a query's arguments. It arrives as the argument "_derived".
  virtual Value derive_argument(const Secret& /*secret*/, std::string_view /*item*/, View /*query*/) const {
    return {};
  }
  // Answers a query of the home, whose records may hold an index of this kind.
  virtual Result<Value> home_query(const Query& /*query*/) const { return Value(); }

  // The one stage that may write this node, if any.
  virtual std::optional<Stage> derived_by(std::string_view /*part*/) const { return std::nullopt; }
  // Null if the stage has no work on this kind.
  virtual std::unique_ptr<Derivation> derive(Stage /*stage*/, std::string_view /*item*/) const { return nullptr; }
};

}  // namespace plenum
