// The bytes that a tally's signature covers.
#pragma once

#include <string>

#include "common/value.h"

namespace plenum::poll {

// JSON with sorted keys and shortest numbers, so that it survives any program that reads and rewrites it.
std::string canonical_json(const Value& value);
// `wording` is from `wording_of`. A `signature` in `tally` is left out. So, after the first version, are the
// fields that are `is::inexact`.
std::string statement_of(const Value& wording, Value tally);

}  // namespace plenum::poll
