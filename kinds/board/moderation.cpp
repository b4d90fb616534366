#include "kinds/board/moderation.h"

#include "kinds/board/ledger.h"
#include "kinds/board/limits.h"
#include "kinds/board/posting.h"

namespace plenum::board {
namespace {

// `_wasHeld` keeps a post that nobody has passed from being published by its restoring.
Value removal(std::optional<Status> before) {
  Value changes = Value::object({{"status", name_of(Status::removed)}, {"approved", nullptr}, {"pinned", nullptr}});
  if (before != Status::removed) changes.add("_wasHeld", mark(before == Status::held));
  return changes;
}

// Only a ruling on approval or removal moves a post, so the board's setting alone never holds or releases one.
Status status_after(const Item& item, const Value& post, const Value& ruling, bool approved) {
  const Status before = status_of(post);
  const Value& removed = ruling["removed"];
  if (removed.is_null() ? before == Status::removed : removed.flag()) return Status::removed;
  if (approved) return Status::visible;
  const bool reconsidered = before == Status::removed || !ruling["approved"].is_null();
  if (!reconsidered || before == Status::held) return before;
  if (before == Status::removed && post["_wasHeld"].flag()) return Status::held;
  return item.fields()["approval"].flag() ? Status::held : Status::visible;
}

Refusal moderate_post(Write& write, const Value& post, const Value& ruling) {
  if (!moderates(write.sender)) {
    return refused<Code::forbidden, "moderatorOnly",
                   "Only a moderator can approve, remove, pin, lock or mark a post as answered.">();
  }
  if (status_of(post) == Status::deleted) return not_visible(Status::deleted);
  const bool pins = ruling["pinned"].flag();
  const bool approves = pins || ruling["approved"].flag();
  const bool approved = approves || (ruling["approved"].is_null() && post["approved"].flag());
  const Status status = status_after(write.item, post, ruling, approved);
  if (approves && status == Status::removed) {
    return refused<Code::conflict, "postGone",
                   "A removed post can't be approved or pinned. Add \"removed\": false to restore it.">();
  }
  if (pins && !post["pinned"].flag() && write.item.fields()["pinned"].size() >= limits::pinned_posts) {
    return refused<Code::conflict, "tooMany", "A board has at most {most} pinned posts. Unpin one first.">(
        limits::pinned_posts);
  }
  Value changes = status == Status::removed
                      ? removal(status_of(post))
                      : Value::object({{"status", name_of(status)}, {"approved", mark(approved)}});
  for (const char* flag : {"pinned", "answered", "locked"}) {
    if (!ruling[flag].is_null()) changes.set(flag, mark(ruling[flag].flag()));
  }
  if (!approved) changes.set("pinned", nullptr);
  change_post(write.item, post_at(write.part), changes);
  return {};
}

void answer_status(Write& write) {
  write.answer.value(Value::object({{"status", write.item.node(write.part)["status"]}}));
}

Value remove_posts_by(Item& item, const Pseudonym& voter) {
  std::vector<PostNumber> posts;
  auto& ledger = item.cache<Ledger>();
  scan_posts_by(item, voter, [&](PostNumber post) {
    if (ledger.status(item, post) <= Status::held) posts.push_back(post);
    return posts.size() <= limits::removals_in_a_ban;
  });
  const bool more = posts.size() > limits::removals_in_a_ban;
  if (more) posts.pop_back();
  for (const PostNumber post : posts) change_post(item, post, removal(ledger.status(item, post)));
  return Value::object({{"removed", posts.size()}, {"more", more}});
}

}  // namespace

Refusal validate_post_change(Validation& validation) {
  Input& input = validation.input;
  Value wording;
  Value ruling;
  read_wording(input, wording);
  for (const char* flag : {"approved", "removed", "pinned", "answered", "locked"}) {
    set_if(ruling, flag, input.flag(flag));
  }
  if (wording.is_null() == ruling.is_null()) {
    input.refuse("Give either text and name, or any of approved, removed, pinned, answered and locked.");
  }
  if (ruling["pinned"].flag() && ruling["approved"] == Value(false)) {
    input.refuse("Pinning approves a post, so pinned: true can't go with approved: false.");
  }
  Value change = Value::object({{"wording", wording}, {"ruling", ruling}});
  set_if(change, "version", read_version(input));
  validation.out.value(change);
  return input.finish();
}

Refusal apply_post_change(Write& write) {
  const auto post = target_post(write);
  if (!post) return post.error();
  const Value change(write.body);
  const bool may_know = moderates(write.sender) || owns(write.sender, *post);
  if (may_know && !change["version"].is_null() && change["version"] != (*post)["version"]) {
    return refused<Code::conflict, "postEdited", "The post has been edited since that version. Read it again first.">();
  }
  auto refusal = change["ruling"].is_null() ? edit_post(write, *post, change["wording"])
                                            : moderate_post(write, *post, change["ruling"]);
  if (refusal) return refusal;
  write.announce(change[change["ruling"].is_null() ? "wording" : "ruling"]);
  answer_status(write);
  return {};
}

Refusal apply_post_deletion(Write& write) {
  const auto post = target_post(write);
  if (!post) return post.error();
  if (owns(write.sender, *post)) {
    delete_post(write.item, post_at(write.part));
  } else if (!moderates(write.sender)) {
    return refused<Code::forbidden, "notYours", "Only its author or a moderator can delete a post.">();
  } else if (status_of(*post) != Status::deleted) {
    change_post(write.item, post_at(write.part), removal(status_of(*post)));
  }
  write.announce(Value::object());
  answer_status(write);
  return {};
}

Refusal apply_erasure(Write& write) {
  if (const auto post = target_post(write); !post) return post.error();
  delete_post(write.item, post_at(write.part));
  write.announce(Value::object());
  answer_status(write);
  return {};
}

Refusal validate_ban(Validation& validation) {
  Input& input = validation.input;
  input.require("banned");
  const bool banned = input.flag("banned").value_or(false);
  const bool remove_posts = input.flag("removePosts").value_or(false);
  if (remove_posts && !banned) input.refuse("removePosts goes only with banned: true.");
  validation.out.value(Value::object({{"banned", banned}, {"removePosts", remove_posts}}));
  return input.finish();
}

Refusal apply_ban(Write& write) {
  const auto post = target_post(write);
  if (!post) return post.error();
  const Pseudonym voter = Pseudonym::from((*post)["_voter"].text());
  if (!voter)
    return refused<Code::conflict, "notAVoter", "That post was made with a key. Only voters can be banned.">();
  auto& banned = write.item.cache<Ledger>().banned;
  const std::string key = std::string(ban_prefix).append(voter.view());
  const size_t bans_before = banned.size();
  if (!write.body["banned"].flag()) {
    if (banned.erase(voter) > 0) write.item.erase_record(key);
  } else if (!banned.contains(voter)) {
    if (banned.size() >= limits::bans) {
      return refused<Code::conflict, "tooMany", "A board has at most {most} bans. Lift one first.">(limits::bans);
    }
    banned.insert(voter);
    write.item.put_record(key, write.part);
  }
  if (banned.size() != bans_before) note_change_of_bans(write.item);
  write.answer.value(write.body["removePosts"].flag() ? remove_posts_by(write.item, voter)
                                                      : Value::object({{"removed", 0}, {"more", false}}));
  return {};
}

Value bans_of(const Item& item) {
  Value bans = Value::array();
  item.scan_records(ban_prefix, "", [&](std::string_view /*voter*/, std::string_view part) {
    const Value post = item.node(part);
    Value ban = Value::object({{"post", id_for(item.id(), post_at(part))}, {"author", post["author"]}});
    if (!post["name"].is_null()) ban.add("name", post["name"]);
    bans.push(std::move(ban));
    return true;
  });
  return bans;
}

}  // namespace plenum::board
