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

}  // namespace

Ledger::Ledger(const Item& item) {
  Document document;
  item.scan_log(0, [&](const LogEntry& entry) {
    const Vote vote = Vote::from(document.unpack(entry.packed));
    votes[vote.voter][vote.post] = {entry.index, vote.value};
    return true;
  });
  item.scan_records(ban_prefix, "", [&](std::string_view voter, std::string_view /*post*/) {
    banned.insert(Pseudonym::from(voter));
    return true;
  });
}

std::optional<Status> Ledger::status(const Item& item, PostNumber post) {
  if (post < statuses.size() && statuses[post]) return statuses[post];
  const Value fields = post == the_board ? Value() : item.node(part_for(post));
  if (fields.is_null()) return std::nullopt;
  note_status(post, status_of(fields));
  return statuses[post];
}

void Ledger::note_status(PostNumber post, Status status) {
  if (post >= statuses.size()) statuses.resize(post + 1);
  statuses[post] = status;
}

Refusal Ledger::admits(const Item& item, const Sender& sender) const {
  if (!sender.voter) return Error{Code::unauthorized, "This needs a voter's token. POST /api/voters gives one."};
  if (item.fields()["locked"].flag()) return Error{Code::closed, "This board is locked."};
  if (banned.contains(sender.voter)) return Error{Code::forbidden, "A moderator has banned you from this board."};
  return {};
}

void change_post(Item& item, PostNumber post, const Value& changes) {
  item.set(part_for(post), changes);
  for (const auto& change : changes.members()) {
    if (change.key == "status") item.cache<Ledger>().note_status(post, status_of(changes));
    if (change.key == "pinned") set_pinned(item, post, change.value.flag());
  }
}

}  // namespace plenum::board
