#include "kinds/board/ledger.h"

#include "kinds/board/vote.h"

namespace plenum::board {
namespace {

void set_pinned(Item& item, PostNumber post, bool pinned) {
  const Value id = id_for(item.id(), post);
  Value ids = Value::array();
  for (const Value& other : item.fields()["pinned"].items()) {
    if (other != id) ids.push(other);
  }
  const bool was_pinned = ids.size() != item.fields()["pinned"].size();
  if (pinned == was_pinned) return;
  if (pinned) ids.push(id);
  item.set("", Value::object({{"pinned", ids}}));
}

// The tabulator does the same, but later, and until then the new text would show with the old one's votes.
void clear_votes(Item& item, PostNumber post) {
  const std::string part = part_for(post, tally_leaf);
  Value tally = item.node(part);
  if (!tally.is_null()) item.seed(part, tally.set("up", 0).set("down", 0).set("score", 0));
}

}  // namespace

Ledger::Ledger(const Item& item) {
  Document document;
  item.scan_log(0, [&](const LogEntry& entry) {
    const Vote vote = Vote::from(document.unpack(entry.packed));
    votes[vote.voter][vote.post] = {entry.index, vote.text_version, vote.value};
    return true;
  });
  item.scan_records(ban_prefix, "", [&](std::string_view voter, std::string_view /*post*/) {
    banned.insert(Pseudonym::from(voter));
    return true;
  });
}

std::optional<Ledger::PostState> Ledger::state(const Item& item, PostNumber post) {
  if (post < states.size() && states[post].known) return states[post];
  const Value fields = post == the_board ? Value() : item.node(part_for(post));
  if (fields.is_null()) return std::nullopt;
  note_state(post, fields);
  return states[post];
}

std::optional<Status> Ledger::status(const Item& item, PostNumber post) {
  const auto found = state(item, post);
  return found ? std::optional(Status{found->status}) : std::nullopt;
}

void Ledger::note_state(PostNumber post, const Value& fields) {
  if (post >= states.size()) states.resize(post + 1);
  states[post].text_version = text_version_of(fields);
  states[post].status = status_of(fields);
  states[post].known = true;
}

Refusal Ledger::admits(const Item& item, const Sender& sender) const {
  if (!sender.voter)
    return refused<Code::unauthorized, "tokenNeeded", "This needs a voter's token. POST /api/voters gives one.">();
  if (item.fields()["locked"].flag()) return refused<Code::closed, "boardLocked", "This board is locked.">();
  if (banned.contains(sender.voter))
    return refused<Code::forbidden, "banned", "A moderator has banned you from this board.">();
  return {};
}

void change_post(Item& item, PostNumber post, const Value& changes) {
  item.set(part_for(post), changes);
  item.cache<Ledger>().note_state(post, item.node(part_for(post)));
  for (const auto& change : changes.members()) {
    if (change.key == "textVersion") clear_votes(item, post);
    if (change.key == "pinned") set_pinned(item, post, change.value.flag());
  }
}

}  // namespace plenum::board
