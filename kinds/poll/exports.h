// The downloads of a poll's ballots. Each holds one page of ballots in memory, and at most a bit for each of the
// others.
#pragma once

#include "kinds/poll/queries.h"

namespace plenum::poll {

void serve_audit(const ExchangePointer& exchange);
void serve_ballots_csv(const ExchangePointer& exchange);
void serve_ballots_blt(const ExchangePointer& exchange);

}  // namespace plenum::poll
