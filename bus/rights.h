// What a gateway vouches for about a sender.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/stages.h"

namespace plenum::bus {

namespace right {
constexpr uint8_t admin = 1;
constexpr uint8_t sees_all = 2;
constexpr uint8_t exempt = 4;  // from limits for each address
constexpr uint8_t tabulator = 8;
constexpr uint8_t indexer = 16;
constexpr uint8_t gateway = 32;
constexpr uint8_t derives = tabulator | indexer;
}  // namespace right

// The right to derive nodes that goes with an account's name, or 0.
constexpr uint8_t right_to_derive(std::string_view account) {
  return account == name_of(Stage::tabulator) ? right::tabulator
         : account == name_of(Stage::indexer) ? right::indexer
                                              : 0;
}

// The stage that a sender with these rights is, if it derives nodes.
constexpr std::optional<Stage> stage_with(uint8_t rights) {
  if ((rights & right::derives) == 0) return std::nullopt;
  return (rights & right::tabulator) != 0 ? Stage::tabulator : Stage::indexer;
}

}  // namespace plenum::bus
