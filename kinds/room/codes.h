// Join codes. The home's records map each code to its room.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::room {

// A query of the home with the argument "code". Only routes may ask it, so that every guess is rate limited.
constexpr std::string_view code_query = "_code";

// Gives the room a code that no other has, in place of any earlier one.
std::string assign_code(Write& write, Item& room);
void release_code(World& world, const Item& room);
std::string join_url(std::string_view base_url, std::string_view code);

Refusal apply_new_code(Write& write);
// The read that finds a code's room.
Value code_lookup(std::string_view code);
Result<Value> find_by_code(const Query& query);
void serve_code(const std::shared_ptr<Exchange>& exchange);

}  // namespace plenum::room
