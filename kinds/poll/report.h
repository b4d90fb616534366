// A poll's result in words, for a terminal.
#pragma once

#include <string>

#include "kinds/poll/ballot.h"

namespace plenum::poll {

std::string report_result(const Value& poll, const Value& tally);
std::string report_ballot(const Value& poll, const Ballot& ballot);

}  // namespace plenum::poll
