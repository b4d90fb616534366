// results.csv: a row for each option or word.
#pragma once

#include "kinds/read.h"

namespace plenum::poll {

void serve_results_csv(const ExchangePointer& exchange);

}  // namespace plenum::poll
