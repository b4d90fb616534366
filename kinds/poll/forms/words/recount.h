// A tally lists only the top words, so for results.csv the rest are counted again from the log.
#pragma once

#include "kinds/poll/forms/form.h"

namespace plenum::poll {

// With every word that is shown in place of the rows of `table`.
void serve_all_words(const ExchangePointer& exchange, const SignedTally& head, Results table);

}  // namespace plenum::poll
