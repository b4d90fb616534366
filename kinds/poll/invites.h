// Issuing, spending and revoking invites. Nothing here tells anyone which ballot a code cast.
//
// The poll's node has _invitesIssued and _invitesRevoked, which the tally states, and _invitesSwept: every unused
// serial below it is revoked. A code's record holds its voter, or is empty if the code was revoked by name.
#pragma once

#include <string>

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::poll {

Refusal validate_issue(Validation& validation);
Refusal apply_issue(Write& write);
void finish_issue(Finishing& finishing);
Refusal validate_revocation(Validation& validation);
Refusal apply_revocation(Write& write);

// Packs the code's serial, or -1 if it is no code of this poll.
void pack_invite(Validation& validation, View code, std::string_view label);
// The key of the record that spends `invite`. Empty if this voter has spent it already.
Result<std::string> invite_to_bind(const Item& item, View invite, const Pseudonym& voter, bool has_voted);

// {"issued", "revoked"}
Value invite_totals(const Value& poll);
// The query "invites", which adds "used".
Result<Value> query_invites(const Query& query);
void serve_invites(const ExchangePointer& exchange);
void serve_invites_csv(const ExchangePointer& exchange);

}  // namespace plenum::poll
