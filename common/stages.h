// The stages. Each runs as the account of its name.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace plenum {

inline constexpr std::array<std::string_view, 5> stage_names{"gateway", "validator", "storage", "tabulator", "indexer"};
inline constexpr std::span worker_names = std::span(stage_names).last<4>();

// Those that derive nodes. The numbers are stored.
enum class Stage : uint8_t { tabulator, indexer };

constexpr std::string_view name_of(Stage stage) { return stage == Stage::tabulator ? "tabulator" : "indexer"; }

}  // namespace plenum
