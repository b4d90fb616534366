// The host's lists of a poll's invite codes. They say which are revoked, and never which are used: with the log's
// order, that would name each ballot.
#pragma once

#include "kinds/read.h"

namespace plenum::poll {

void serve_invite_totals(const ExchangePointer& exchange);
void serve_invite_codes(const ExchangePointer& exchange);
void serve_invites_csv(const ExchangePointer& exchange);

}  // namespace plenum::poll
