// The course of a rehearsal: a room is made, phones arrive and vote, all answer a second question together, the counts
// are checked, and the room is deleted.
#pragma once

#include "cli/rehearse/findings.h"

namespace plenum::rehearse {

// Tells its progress on standard error. Throws only if the plan's URL or certificates can't be read.
Findings run(const Plan& plan);

}  // namespace plenum::rehearse
