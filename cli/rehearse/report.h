// A rehearsal's findings: in words on a terminal, and as JSON in a pipe.
#pragma once

#include "cli/rehearse/findings.h"

namespace plenum::rehearse {

void print_report(const Plan& plan, const Findings& findings);

}  // namespace plenum::rehearse
