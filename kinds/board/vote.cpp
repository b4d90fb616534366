#include "kinds/board/vote.h"

#include <algorithm>

#include "common/prefetch.h"
#include "kinds/board/ledger.h"
#include "kinds/board/limits.h"

namespace plenum::board {

Refusal validate_vote(Validation& validation) {
  validation.input.require("value");
  validation.out.integer(validation.input.integer("value", -1, 1).value_or(0));
  return validation.input.finish();
}

Refusal apply_vote(Write& write) {
  Item& item = write.item;
  auto& ledger = item.cache<Ledger>();
  const Vote vote{write.sender.voter, post_at(write.part), static_cast<int8_t>(write.body.integer())};
  const auto status = ledger.status(item, vote.post);
  if (!status) return target_post(write).error();
  if (auto refusal = ledger.admits(item, write.sender)) return refusal;
  if (*status != Status::visible) return not_visible(*status);
  if (auto refusal = write.admit_voter()) return refusal;

  write.answer.object(1).text("value").integer(vote.value);
  Ledger::Casts& casts = ledger.votes[vote.voter];
  const auto last = casts.find(vote.post);
  if (vote.value == (last == casts.end() ? 0 : last->second.value)) return {};
  // The ledger has all of the replaced entry, which saves reading it.
  thread_local Packer earlier;
  std::optional<LogEntry> replaced;
  if (last != casts.end()) {
    Vote{vote.voter, vote.post, last->second.value}.pack(earlier.clear());
    replaced = LogEntry{last->second.index, earlier.view()};
  }
  thread_local Packer entry;
  vote.pack(entry.clear());
  casts[vote.post] = {item.append(entry.view(), replaced), vote.value};
  if (item.fields()["public"].flag()) {
    write.announce(Value::object({{"value", vote.value}, {"voter", Value::bytes(vote.voter.view())}}));
  }
  return {};
}

void expect_vote(const Item& item, std::string_view part, const Pseudonym& sender, View /*body*/) {
  const auto& ledger = item.cache<Ledger>();
  const PostNumber post = post_at(part);
  if (post < ledger.statuses.size()) prefetch(&ledger.statuses[post]);
  if (const auto casts = ledger.votes.find(sender); casts != ledger.votes.end()) prefetch_key(casts->second, post);
}

Value spell_vote(View body) { return Value::object({{"value", body.integer()}}); }

Value votes_of(const Item& item, const Pseudonym& voter) {
  std::vector<std::pair<PostNumber, int8_t>> standing;
  const auto& votes = item.cache<Ledger>().votes;
  if (const auto found = votes.find(voter); found != votes.end()) {
    for (const auto& [post, cast] : found->second) {
      if (cast.value != 0) standing.emplace_back(post, cast.value);
    }
  }
  std::sort(standing.rbegin(), standing.rend());
  standing.resize(std::min(standing.size(), limits::own_votes));
  Value result = Value::object();
  for (const auto& [post, value] : standing) result.add(id_for(item.id(), post), value);
  return result;
}

}  // namespace plenum::board
