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

Fields ruling_fields() {
  using shape::flag;
  return {{"approved", flag()}, {"removed", flag()}, {"pinned", flag()}, {"answered", flag()}, {"locked", flag()}};
}

// Gives {"wording", "ruling", "version"}, with null for one of the first two.
Refusal pack_post_change(Validation& validation) {
  const Value wording = wording_in(validation.body);
  Value ruling(validation.body);
  for (const char* field : {"text", "name", "version"}) ruling.erase(field);
  if ((wording.size() == 0) == (ruling.size() == 0)) {
    return refused<Code::invalid_input, "mixedChange",
                   "Give either text and name, or any of approved, removed, pinned, answered and locked.">();
  }
  if (ruling["pinned"].flag() && ruling["approved"] == Value(false)) {
    return refused<Code::invalid_input, "pinnedUnapproved",
                   "Pinning approves a post, so pinned: true can't go with approved: false.">();
  }
  validation.out.value(Value::object({{"wording", wording.size() > 0 ? wording : Value()},
                                      {"ruling", ruling.size() > 0 ? ruling : Value()},
                                      {"version", Value(validation.body["version"])}}));
  return {};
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

Refusal check_ban(View ban, View /*given*/) {
  if (ban["banned"].flag() || !ban["removePosts"].flag()) return {};
  return refused<Code::invalid_input, "removalNeedsBan", "removePosts goes only with banned: true.">();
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

}  // namespace

std::vector<WriteRoute> moderation_routes() {
  using namespace shape;
  const Shape status = object({status_field()});
  const Shape change = object(wording_fields(0) + ruling_fields() + Fields{version_field()}).named("PostChange");
  const auto adds_text = [](View body) { return !body["text"].text().empty() || !body["name"].text().empty(); };
  const Shape ban =
      object({{"banned", flag(), is::required}, {"removePosts", flag(), 0, "", false}}).checked_by(check_ban);
  const Shape removed =
      object({{"removed", count(), is::required}, {"more", flag(), is::required, "call again for the rest"}});
  return {
      WriteRoute{"PATCH", "/api/posts/:id", "Edit or moderate a post", Need::voter, change, status, apply_post_change}
          .packed_by(pack_post_change)
          .upkeep(adds_text),
      WriteRoute{"DELETE", "/api/posts/:id", "Delete or remove a post", Need::voter, {}, status, apply_post_deletion},
      WriteRoute{"POST",
                 "/api/posts/:id/erase",
                 "Erase a post's text and name for good",
                 Need::host,
                 {},
                 status,
                 apply_erasure}
          .upkeep(),
      WriteRoute{"PUT", "/api/posts/:id/ban", "Ban a post's author, or lift the ban", Need::moderator, ban, removed,
                 apply_ban}
          .upkeep(),
  };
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
