// A ranked poll's tally, as a table and in words.
#pragma once

#include "kinds/poll/forms/form.h"

namespace plenum::poll {

// Adds the winner, the rounds of a runoff and the head-to-head table to the first choices.
void add_outcome(Results& table, const Value& poll, const Value& tally);
std::string report_outcome(const Value& poll, const Value& tally, const std::string& first_choices);

}  // namespace plenum::poll
