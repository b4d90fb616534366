// What the stages know of every item, whatever its kind. It is stored among the fields of the item's own node.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/value.h"

namespace plenum {

struct Header {
  Header() = default;
  explicit Header(const Value& fields);
  // All but those that are settings.
  Value fields() const;
  // Whether this patch to an item's own node shows or hides it.
  static bool changes_hiding(View patch);

  bool is_damaged() const { return !damage.empty(); }
  // Whether anyone may follow it on the open channels.
  bool is_open_to_view() const { return is_public && !is_hidden; }

  std::string room;                  // the item whose keys also control this one
  std::string damage;                // why it has been set aside. Its nodes can still be read, and it can be deleted
  int64_t host_serial = 0;           // of its one valid host key
  int64_t last_serial = 0;           // of any key. None is used twice, so a revoked key can't come back
  std::vector<int64_t> key_serials;  // of its valid moderator and relay keys
  std::optional<int64_t> voters_before_ms;  // identities made later are shut out
  bool is_hidden = false;                   // only its hosts and moderators may know of it
  bool is_replaced = false;                 // by a later round

  // Settings.
  bool is_public = false;
  int64_t voters_per_address = 0;  // if the host has set it
};

}  // namespace plenum
