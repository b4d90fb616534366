// The query "#diffs": a stretch of the diff log as poll/diff shows it, by today's permissions.
#pragma once

#include "storage/reads.h"

namespace plenum {

// The request is {"since", "granted"}. The answer is {"gone": true}, or {"reached", "diffs": [[seq, nodes, origins]]},
// with the origin of each of the nodes. Without the grant, it leaves out the diffs that show nothing.
Value read_diff_page(const ReadScope& scope, View request);

}  // namespace plenum
