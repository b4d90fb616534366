// results.csv: a row for each of a form's results.
#pragma once

#include "kinds/poll/forms/form.h"

namespace plenum::poll {

std::string results_csv(const SignedTally& head, const Results& table);
void send_results(const ExchangePointer& exchange, const SignedTally& head, std::string_view csv);
ReadRoute results_route();

}  // namespace plenum::poll
