// The queries that hold for every kind. Accounts with the grant page through state with "items", "nodes" and
// "entries". Those that start with "#" are for gateways and derivers, and withhold nothing.
#pragma once

#include "storage/reads.h"

namespace plenum {

struct PageQuery;

// Null if it is none of these.
const PageQuery* find_page_query(std::string_view name);
Result<Value> read_page(const PageQuery& query, const ReadScope& scope, const bus::SignedHead& head, View request);

}  // namespace plenum
