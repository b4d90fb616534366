// One stored item, as the rules of its kind see it. Storage implements this inside a transaction.
//
// An item has three sorts of state:
//   nodes    objects that clients watch. Each field is a last-writer-wins register, and each change goes in the diff.
//            Fields whose names start with "_" are never shown to a client.
//   a log    append-only msgpack entries, numbered from 0, which go in the diff and which derived nodes are counted
//            from. An entry is an array that starts with its author's pseudonym, or null.
//   records  private keys and values, in no diff.
// Returned string_views last until the item is next changed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "common/refusal.h"
#include "kinds/header.h"
#include "kinds/identity.h"

namespace plenum {

class Kind;

// A place in an item's log.
using LogIndex = uint32_t;

struct LogEntry {
  LogIndex index = 0;
  std::string_view packed;
  std::optional<LogIndex> replaces;  // an earlier entry that this one overrides
  Seq seq = 0;
};

inline Pseudonym author_of(View entry) { return Pseudonym::from(entry.at(0).text()); }

// What a kind keeps in memory about an active item. It may be dropped between any two writes, so it must be a
// function of the stored state.
struct ItemCache {
  virtual ~ItemCache() = default;
};

class Item {
 public:
  virtual ~Item() = default;

  virtual std::string_view id() const = 0;
  virtual const Kind& kind() const = 0;

  // The item's own node, whose part is "".
  virtual const Value& fields() const = 0;
  virtual const Header& header() const = 0;
  void change_header(const std::function<void(Header&)>& change);
  // Rises whenever `fields` changes, so that a cache of parsed settings can tell that it is stale.
  virtual uint64_t revision() const = 0;
  // Null if there is no such node.
  virtual Value node(std::string_view part) const = 0;
  // Creates or changes a node. Null removes a field.
  virtual void set(std::string_view part, const Value& changes) = 0;
  // Creates or replaces a node that a worker derives from then on. A worker that is behind can't undo it.
  virtual void seed(std::string_view part, const Value& fields) = 0;
  virtual void remove(std::string_view part) = 0;
  // Visits nodes in the order of their parts, from `from` on, while `visit` returns true.
  virtual void scan_nodes(std::string_view from,
                          const std::function<bool(std::string_view part, const Value& fields)>& visit) const = 0;
  // Puts one changed field of a streamed node (see Kind::streams) in the diff. The kind stores it its own way.
  virtual void stream(std::string_view part, std::string_view field, const Value& value) = 0;

  virtual LogIndex log_size() const = 0;
  // `replaced` is the entry that this one overrides. Its `seq` and `replaces` don't matter.
  virtual LogIndex append(std::string_view packed, const std::optional<LogEntry>& replaced = std::nullopt) = 0;
  virtual LogEntry entry(LogIndex index) const = 0;
  // Visits entries from `from` on, while `visit` returns true. `visit` must not change the item.
  virtual void scan_log(LogIndex from, const std::function<bool(const LogEntry&)>& visit) const = 0;

  // Keys are at most 400 bytes. Those that start with "#" belong to the mechanism.
  virtual std::optional<std::string_view> record(std::string_view key) const = 0;
  virtual void put_record(std::string_view key, std::string_view value) = 0;
  virtual void erase_record(std::string_view key) = 0;
  // Visits the records whose keys start with `prefix`, from `prefix + from` on, while `visit` returns true. `visit`
  // gets the key without the prefix, and must not change the item.
  virtual void scan_records(std::string_view prefix, std::string_view from,
                            const std::function<bool(std::string_view key, std::string_view value)>& visit) const = 0;

  // Asks for Kind::settle at that time, in place of any earlier request; nullopt cancels.
  virtual void wake_at(std::optional<int64_t> time_ms) = 0;
  // Deletes the item with all its state, and blanks its diffs.
  virtual void destroy() = 0;

  // Builds `Cache(item)` on first use. A kind uses one cache type.
  template <typename Cache>
  Cache& cache() const {
    if (!cache_) cache_ = std::make_unique<Cache>(*this);
    return static_cast<Cache&>(*cache_);
  }

 private:
  mutable std::unique_ptr<ItemCache> cache_;
};

// The other items, and the instance as a whole.
class World {
 public:
  virtual ~World() = default;
  // Null if there is no such item, or it is damaged.
  virtual Item* find(std::string_view id) = 0;
  // Of a damaged item, any node, entry or record may be missing.
  virtual Item* find_even_damaged(std::string_view id) = 0;
  // The instance's own item, "home", which always exists. Its records serve as indexes across items.
  virtual Item& home() = 0;
  // While writing, the number that this batch's diff gets. While reading, the newest.
  virtual Seq seq() const = 0;
  // Whether a `since` is a point in this store's past.
  virtual bool has_had(Seq seq) const = 0;
  // Changes whenever the state may have been set back to a copy.
  virtual Seq era() const = 0;
  virtual int64_t now_ms() const = 0;
};

}  // namespace plenum
