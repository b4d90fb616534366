// Answers poll/get: a node's snapshot, a kind's query, or one of the queries in pages.h.
#pragma once

#include "storage/announcements.h"
#include "storage/items.h"
#include "storage/read_budget.h"

namespace plenum {

struct ReadScope {
  Items& items;
  const DiffLog& diffs;
  const Progress& progress;
  Announcements& announcements;
  ReadBudget& budget;
};

// Adds one answer for each request to `answers`.
void answer_reads(const ReadScope& scope, View requests, Packer& answers);

}  // namespace plenum
