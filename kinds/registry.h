// Every kind, and the way from a request to its route.
#pragma once

#include <span>
#include <string_view>

#include "kinds/kind.h"

namespace plenum {

// The first call checks that they fit together, and ends the program if they don't.
std::span<const Kind* const> all_kinds();
bool have_distinct_prefixes(std::span<const Kind* const> kinds);
// By an item's or a node's id. Each gives null if there is none.
const Kind* kind_of(std::string_view id);
const Kind* kind_named(std::string_view name);
// The query that a poll/get of this node and name asks.
const NamedQuery* query_of(std::string_view node, std::string_view name);

struct KindRoute {
  const Kind* kind;
  const WriteRoute* route;
  uint32_t number;  // stands for the route in batches. It is a hash of method and pattern, so releases agree on it
};

std::span<const KindRoute> all_write_routes();
// Null if there is none.
const KindRoute* write_route(uint32_t number);
// No two routes may fit one request.
const KindRoute* write_route(std::string_view method, std::string_view path);
const KindRoute* vote_route();
// The path to which DELETE removes a whole item. Empty if `item` can be no item's id.
std::string deletion_path(std::string_view item);

// If `path` fits `pattern`, the text that stands for its ":id".
std::optional<std::string_view> match_path(std::string_view pattern, std::string_view path);
std::string fill_path(std::string_view pattern, std::string_view id);

}  // namespace plenum
