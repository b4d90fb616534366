// A poll's queries in storage, and the ways a gateway's routes use them.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "kinds/poll/ballot.h"
#include "kinds/read.h"

namespace plenum::poll {

std::vector<NamedQuery> queries();
// The answer to "me".
Shape own_ballot_shape();

// How the names of the poll's files start: with its title, and its round if there are several.
std::string export_name(World& world, const Item& item);

// Answers with the query's answer, less its seq.
void reply_with_query(const ExchangePointer& exchange, std::string_view name);

enum class Detail : uint8_t { results, ballots };

struct SignedTally {
  Value poll;  // the wording, as it was signed with the tally
  Value tally;
  int64_t round = 1;
  std::string name;  // from `export_name`
};

// If the caller may see that much. It waits briefly for the tabulator, so that an export made straight after a ballot
// or a close includes it.
void read_signed_tally(const ExchangePointer& exchange, Detail detail, std::function<void(const SignedTally&)> then);

struct LogWalk {
  std::function<void(LogIndex index, const Ballot& ballot, std::optional<LogIndex> replaces)> visit;
  // If set, it runs after each page, and the walk waits until it calls `resume`.
  std::function<void(std::function<void()> resume)> pause;
  std::function<void()> done;
  Detail detail = Detail::ballots;  // what the caller learns of it, and so must be allowed to see
};

// Reads the ballots from `from` up to `until`, a page at a time. Each page checks the caller's rights again.
void walk_log(const ExchangePointer& exchange, LogIndex from, LogIndex until, LogWalk walk);

}  // namespace plenum::poll
