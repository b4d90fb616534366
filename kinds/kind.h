// A kind of content: rules without I/O. A new kind is a folder, a line in registry.cpp and its tests.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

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
  const Header& header;
  std::string_view part;
  const Value& fields;
};

struct Declaration {
  std::string_view name;     // the `type` of its items
  char id_prefix;            // each kind's differs
  Fields fields;             // of an item's own node
  std::vector<Shape> nodes;  // each named, the item's own first
  std::vector<WriteRoute> writes;
  std::vector<ReadRoute> reads;
  std::vector<NamedQuery> queries;
  std::optional<Shape> me;  // the answer to the query of that name, which GET /api/me/ID gives
};

class Kind {
 public:
  explicit Kind(Declaration declaration);
  virtual ~Kind() = default;

  const Declaration declared;
  // Null if it has none of that name.
  const NamedQuery* query_named(std::string_view name) const;
  // Whether a field of this name, in any of its nodes, `is::erased`.
  bool holds_text(std::string_view field) const;

  // `settings` has passed `creation_of` its fields, or has those of another item that are `is::copied`.
  virtual Refusal create(Item& item, const Value& settings, int64_t now_ms) const;
  // The time given to Item::wake_at has come, or the item's room has added, shown, hidden or replaced it.
  virtual void settle(World& /*world*/, Item& /*item*/) const {}
  // Runs just before the item is destroyed.
  virtual void destroying(World& /*world*/, Item& /*item*/) const {}

  // Who sees what. `show` removes from `fields` what that sight excludes; it also gets patches, for poll/diff.
  virtual Sight sight(const NodeState& /*node*/, const Reader& /*reader*/) const { return full_sight; }
  virtual void show(Sight /*sight*/, Value& /*fields*/) const {}
  // Removes from a past patch, on its way to poll/diff without a grant, what has been hidden since.
  virtual void redact(const Item& /*item*/, std::string_view /*part*/, Value& /*patch*/) const {}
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
  // or {"snapshot": true} with another way to load it.
  virtual bool streams(std::string_view /*part*/) const { return false; }

  // The one stage that may write this node, if any.
  virtual std::optional<Stage> derived_by(std::string_view /*part*/) const { return std::nullopt; }
  // Null if the stage has no work on this kind.
  virtual std::unique_ptr<Derivation> derive(Stage /*stage*/, std::string_view /*item*/) const { return nullptr; }

 private:
  std::vector<std::string_view> erased_;
};

// One item asks another by a query, so that no kind depends on another's code. Null if it has no such query.
Value ask_item(World& world, const Item& item, std::string_view query, const Value& arguments = {});

}  // namespace plenum
