// Applies the requests of one signed batch: finds each one's item and its sender's role, and runs the kind's rule.
#pragma once

#include "storage/announcements.h"
#include "storage/items.h"
#include "storage/memos.h"

namespace plenum {

struct WriteScope {
  const Store& store;
  Items& items;
  Memos& memos;
  Progress& progress;
  Announcements& announcements;
};

// Adds one answer for each request to `answers`.
void apply_writes(const WriteScope& scope, const bus::BatchHeader& header, const bus::SignedRequests& requests,
                  Packer& answers, bus::Costs& costs);

}  // namespace plenum
