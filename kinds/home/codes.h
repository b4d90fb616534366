// The way from a code to its item, through the home's records.
#pragma once

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::home {

// The query that finds the item with a join code, as {"id", "title", "code"}, or with a personal code, as
// {"id", "invite"}. A join code is short enough to guess, so a gateway counts each wrong one against the caller's
// address.
constexpr std::string_view code_query = "_code";
Value code_lookup(const Secret& secret, std::string_view typed);
Result<Value> find_by_code(const Query& query);
ReadRoute code_route();

// Gives the item a join code that no other has, in place of any earlier one.
std::string assign_code(Write& write, Item& item);
void release_code(World& world, const Item& item);

// The query of an item with personal codes: {"issued"}, how many it has.
constexpr std::string_view issued_query = "_issued";
void add_personal_codes(World& world, uint64_t tag, const Item& item);
void remove_personal_codes(World& world, uint64_t tag);

}  // namespace plenum::home
