// Join codes. The home's records map each code to its room.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::room {

// Gives the room a code that no other has, in place of any earlier one.
std::string assign_code(Write& write, Item& room);
void release_code(World& world, const Item& room);
std::string join_url(std::string_view base_url, std::string_view code);

Refusal apply_new_code(Write& write);
// Answers `code_query`.
Result<Value> find_by_code(const Query& query);
void serve_code(const ExchangePointer& exchange);

}  // namespace plenum::room
