// Inclusion and consistency proofs. Large subtrees come from the tabulator, and small ones from the log.
#pragma once

#include "kinds/poll/queries.h"

namespace plenum::poll {

void serve_inclusion(const ExchangePointer& exchange);
void serve_consistency(const ExchangePointer& exchange);

}  // namespace plenum::poll
