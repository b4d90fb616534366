// Undoing a painter's work.
//
// A rollback first marks all the painter's changes so far as undone, for good. It then walks them, newest first, and
// wherever one still shows, appends a change that shows the newest one under it that is not undone. The walk keeps its
// place in a record and goes on from a wake, so its length never holds up other writes.
#pragma once

#include <cstdint>

#include "kinds/canvas/change.h"

namespace plenum::canvas {

// Returns whether no rollback is left under way.
bool start_rollback(Item& item, const Pseudonym& painter, int64_t now_ms);
void continue_rollbacks(Item& item, int64_t now_ms);

bool is_undone(const Item& item, Stamp stamp, const Change& change);
// The change whose colour a pixel shows when `newest` is its newest: that one, or the one that it brought back.
Stamp shown_change(History& history, Stamp newest);

}  // namespace plenum::canvas
