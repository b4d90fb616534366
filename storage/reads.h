// Answers poll/get: a node's snapshot, a kind's query, or one of the queries in pages.h.
#pragma once

#include "storage/announcements.h"
#include "storage/items.h"

namespace plenum {

struct ReadScope {
  Items& items;
  const DiffLog& diffs;
  const Progress& progress;
  Announcements& announcements;
};

// Adds one answer for each request to `answers`. A short request can ask for much work, and writes wait while it is
// done, so past a budget the rest get null, and the gateway sends them again.
void answer_reads(const ReadScope& scope, const bus::SignedRequests& requests, Packer& answers, bus::Costs& costs);

}  // namespace plenum
