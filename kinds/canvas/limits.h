// The stated limits of a canvas.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plenum::canvas::limits {

constexpr int64_t longest_side = 4096;
constexpr int64_t default_voters_per_address = 1000;
// Half of what a log can number, which leaves room to roll all of it back.
constexpr uint32_t history_changes = 2'000'000'000;

constexpr int64_t fill_pixels = 65'536;
// A rollback reads this many changes, and then lets other writes through.
constexpr int rollback_steps = 8192;
constexpr int64_t rollback_pause_ms = 20;

// A watcher who is further behind is sent to the image.
constexpr uint32_t replayed_changes = 32'768;
constexpr uint32_t changes_per_page = 32'768;
constexpr size_t history_rows_per_page = 50;
constexpr size_t bans_per_page = 200;
constexpr size_t export_rows_per_page = 4096;

constexpr int64_t image_reuse_ms = 1000;
// In each gateway. Past it the least recently used images go, and if all are in use a request gets Unavailable.
constexpr size_t image_cache_bytes = 320 * 1024 * 1024;
constexpr size_t image_cache_canvases = 1024;

}  // namespace plenum::canvas::limits
