// A poll's result in words, for a terminal.
#pragma once

#include <string>

#include "kinds/poll/ballot.h"

namespace plenum::poll {

constexpr int count_width = 10;

// Anyone can sign a file, so its text must not reach a terminal with control characters in it.
std::string printable(std::string_view text);
std::string report_row(int64_t count, std::string_view label);

std::string report_result(const Value& poll, const Value& tally);
std::string report_ballot(const Value& poll, const Ballot& ballot);

}  // namespace plenum::poll
