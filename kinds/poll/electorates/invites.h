// Issuing, spending and revoking invites. Nothing here tells anyone which ballot a code cast.
//
// The poll's node has _invitesIssued and _invitesRevoked, which the tally states; _invitesSwept, below which every
// unused serial is revoked; and _inviteTag, by which the home's records lead from a code to the poll. A code's record
// holds its voter, or is empty if the code was revoked by name.
//
// The voter is whoever holds the code, on the device where they first used it. So one device serves one holder after
// another, and the host, who knows every code, can't read or change their ballots.
#pragma once

#include <string>

#include "kinds/poll/electorates/electorate.h"
#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::poll {

const Electorate& invite_holders();
WriteRoute issue_route();
WriteRoute revocation_route();
void forget_invites(World& world, const Item& item);

// What `Electorate::elect` and `holder_of` take as `invite`.
Value read_invite(const Secret& secret, std::string_view poll, std::string_view typed);
// Empty unless that code has voted from that device.
std::optional<Elector> holder_of(const Item& item, const Pseudonym& device, View invite);
bool has_held(const Item& item, const Pseudonym& device, const Pseudonym& voter);

// {"issued", "revoked"}
Fields invite_total_fields();
// The query "invites", which adds "used".
Result<Value> query_invites(const Query& query);
// The query "_codes": {"name", "issued", "tagged", "revoked": [FLAG]} for a page of serials from "from" on.
Result<Value> query_codes(const Query& query);
// Answers `home::issued_query`.
Value query_issued(const Query& query);

}  // namespace plenum::poll
