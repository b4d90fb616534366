#include "kinds/board/vote.h"

#include <algorithm>

#include "common/prefetch.h"
#include "kinds/board/ledger.h"
#include "kinds/board/limits.h"

namespace plenum::board {
namespace {

// A validated body: the value alone, or [value, version].
struct Request {
  int8_t value = 0;
  std::optional<int64_t> version;

  static Request from(View body) {
    if (body.type() != Type::array) return {static_cast<int8_t>(body.integer()), std::nullopt};
    return {static_cast<int8_t>(body.at(0).integer()), body.at(1).integer()};
  }
};

Refusal pack_vote(Validation& validation) {
  const View version = validation.body["version"];
  if (version.present()) validation.out.array(2);
  validation.out.integer(validation.body["value"].integer());
  if (version.present()) validation.out.integer(version.integer());
  return {};
}

Refusal apply_vote(Write& write) {
  Item& item = write.item;
  auto& ledger = item.cache<Ledger>();
  const Request request = Request::from(write.body);
  const PostNumber post = post_at(write.part);
  const auto state = ledger.state(item, post);
  if (!state) return target_post(write).error();
  if (auto refusal = ledger.admits(item, write.sender)) return refusal;
  if (state->status != Status::visible) return not_visible(state->status);
  if (request.version && *request.version < state->text_version) {
    return refused<Code::conflict, "postEdited",
                   "The author has changed that post's text. Read it again before you vote.">();
  }
  if (auto refusal = write.admit_voter()) return refusal;

  const Vote vote{write.sender.voter, post, request.value, state->text_version};
  write.answer.object(1).text("value").integer(vote.value);
  Ledger::Casts& casts = ledger.votes[vote.voter];
  const auto last = casts.find(vote.post);
  if (vote.value == (last == casts.end() ? 0 : last->second.worth(*state))) return {};
  // The ledger has all of the replaced entry, which saves reading it.
  thread_local Packer earlier;
  std::optional<LogEntry> replaced;
  if (last != casts.end()) {
    Vote{vote.voter, vote.post, static_cast<int8_t>(last->second.value), last->second.text_version}.pack(
        earlier.clear());
    replaced = LogEntry{last->second.index, earlier.view()};
  }
  thread_local Packer entry;
  vote.pack(entry.clear());
  casts[vote.post] = {item.append(entry.view(), replaced), vote.text_version, vote.value};
  if (item.header().is_public) {
    write.announce(Value::object({{"value", vote.value}, {"voter", Value::bytes(vote.voter.view())}}));
  }
  return {};
}

void expect_vote(const Item& item, std::string_view part, const Pseudonym& sender, View /*body*/) {
  const auto& ledger = item.cache<Ledger>();
  const PostNumber post = post_at(part);
  if (const auto casts = ledger.votes.find(sender); casts != ledger.votes.end()) prefetch_key(casts->second, post);
}

Value spell_vote(View body) {
  const Request request = Request::from(body);
  Value spelt = Value::object({{"value", request.value}});
  if (request.version) spelt.add("version", *request.version);
  return spelt;
}

}  // namespace

WriteRoute voting_route() {
  const Field value{"value", shape::integer(-1, 1), is::required, "0 takes the vote back"};
  WriteRoute route = WriteRoute{"PUT",
                                "/api/posts/:id/vote",
                                "Vote a post up or down",
                                Need::voter,
                                shape::object({value, version_field()}),
                                shape::object({value}),
                                apply_vote}
                         .packed_by(pack_vote, spell_vote)
                         .light();
  route.expect = expect_vote;
  return route;
}

Value votes_of(const Item& item, const Pseudonym& voter) {
  auto& ledger = item.cache<Ledger>();
  std::vector<std::pair<PostNumber, Ledger::Cast>> casts;
  if (const auto found = ledger.votes.find(voter); found != ledger.votes.end()) {
    for (const auto& [post, cast] : found->second) {
      if (cast.value != 0) casts.emplace_back(post, cast);
    }
  }
  std::sort(casts.begin(), casts.end(), [](const auto& one, const auto& other) { return one.first > other.first; });
  casts.resize(std::min(casts.size(), limits::own_votes));
  Value votes = Value::object();
  Value voted_on = Value::object();
  for (const auto& [post, cast] : casts) {
    const Ledger::PostState state = ledger.state(item, post).value_or(Ledger::PostState());
    if (cast.worth(state) != 0) votes.add(id_for(item.id(), post), cast.worth(state));
    if (state.text_version != 0) voted_on.add(id_for(item.id(), post), TextVersion{cast.text_version});
  }
  Value answer;
  answer.add("votes", std::move(votes)).add("votedOn", std::move(voted_on));
  return answer;
}

}  // namespace plenum::board
