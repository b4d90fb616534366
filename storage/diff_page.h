#pragma once

#include "bus/pages.h"
#include "storage/reads.h"

namespace plenum {

// Packs a bus::DiffPage.
void read_diff_page(const ReadScope& scope, bus::ReadDiffs asked, Packer& out);

}  // namespace plenum
