#include "kinds/board/posting.h"

#include <algorithm>

#include "common/clock.h"
#include "common/encoding.h"
#include "kinds/board/ledger.h"
#include "kinds/board/limits.h"
#include "kinds/routes.h"

namespace plenum::board {
namespace {

constexpr std::string_view author_purpose = "author";
constexpr std::string_view count_record = "posts";

// Under it is a record for each of the voter's posts, whose key is the complement of its number.
std::string authorship_prefix(const Pseudonym& voter) { return "by/" + std::string(voter.view()); }

int64_t created_ms(const Item& item, PostNumber post) {
  return parse_time(item.node(part_for(post))["createdAt"].text()).value_or(0);
}

struct Ancestry {
  size_t depth = 0;
  bool locked = false;
};

// Of a post and those above it.
Ancestry ancestry_of(const Item& item, PostNumber post) {
  Ancestry ancestry;
  for (; post != the_board; ++ancestry.depth) {
    const Value fields = item.node(part_for(post));
    ancestry.locked = ancestry.locked || fields["locked"].flag();
    post = post_named(item.id(), fields["parent"].text());
  }
  return ancestry;
}

Error thread_locked() { return refused<Code::closed, "threadLocked", "A moderator has locked this thread.">(); }

Refusal admit_reply(const Write& write, std::string_view parent_id) {
  const PostNumber parent = post_named(write.item.id(), parent_id);
  const auto status = write.item.cache<Ledger>().status(write.item, parent);
  if (!status) return refused<Code::not_found, "noSuchParent", "parent {id:q} is not a post on this board.">(parent_id);
  if (*status != Status::visible) return not_visible(*status);
  const Ancestry ancestry = ancestry_of(write.item, parent);
  if (ancestry.locked && !moderates(write.sender)) return thread_locked();
  if (ancestry.depth <= limits::reply_depth) return {};
  return refused<Code::invalid_input, "tooDeep", "Replies nest at most {most} deep. Reply further up.">(
      limits::reply_depth);
}

Refusal admit_author(Write& write) {
  if (write.sender.role == Role::relay)
    return refused<Code::forbidden, "relayOnly", "A relay key can't post. Use a voter's token.">();
  if (write.body["author"].is_null()) return wrong_key();
  if (auto refusal = write.item.cache<Ledger>().admits(write.item, write.sender)) return refusal;
  if (const int64_t wait_ms = next_post_ms(write.item, write.sender.voter, write.now_ms) - write.now_ms; wait_ms > 0) {
    return refused<Code::cooldown, "slowMode", "Slow mode is on. You can post again in {seconds} s.">((wait_ms + 999) /
                                                                                                      1000)
        .retry_after(wait_ms);
  }
  return write.admit_voter();
}

// The state of text that its author has just written.
void set_fresh_status(const Write& write, Value& fields) {
  const bool trusted = fields["byHost"].flag();
  fields.set("status", name_of(write.item.fields()["approval"].flag() && !trusted ? Status::held : Status::visible));
  fields.set("approved", mark(trusted));
}

Refusal pack_post(Validation& validation) {
  Value fields = wording_in(validation.body);
  const View parent = validation.body["parent"];
  if (!parent.is_null() && parent.text() != validation.item) fields.add("parent", parent.text());
  if (!validation.has_key) {
    const Namer namer(validation.secret, author_purpose, validation.item);
    fields.add("author", to_base64url(namer.name(validation.voter.view()).view()));
  }
  validation.out.value(fields);
  return {};
}

Refusal apply_post(Write& write) {
  Item& item = write.item;
  const PostNumber post = post_count(item) + 1;
  if (post > limits::posts) {
    return refused<Code::too_large, "tooMany", "This board is full: it takes {most} posts.">(limits::posts);
  }
  if (const View parent = write.body["parent"]; !parent.is_null()) {
    if (auto refusal = admit_reply(write, parent.text())) return refusal;
  }
  Value fields(write.body);
  if (moderates(write.sender)) {
    fields.set("author", "host").set("byHost", true);
  } else {
    if (auto refusal = admit_author(write)) return refusal;
    fields.set("_voter", Value::bytes(write.sender.voter.view()));
    item.put_record(authorship_prefix(write.sender.voter) + to_key(~uint64_t{post}), "");
  }
  // Clocks that differ a little must not make a reply older than its parent.
  const int64_t last_ms = created_ms(item, post - 1);
  fields.set("createdAt",
             format_time(was_clock_wrong(last_ms, write.now_ms) ? write.now_ms : std::max(write.now_ms, last_ms)));
  fields.set("version", 1);
  set_fresh_status(write, fields);
  change_post(item, post, fields);
  item.put_record(count_record, to_key(post));
  write.announce(Value(write.body).add("id", id_for(item.id(), post)));
  write.answer.value(Value::object({{"id", id_for(item.id(), post)}, {"status", fields["status"]}}));
  return {};
}

}  // namespace

WriteRoute posting_route() {
  using namespace shape;
  const Fields post =
      wording_fields(is::required) + Fields{{"parent", string(), 0, "the id of the post that it replies to"}};
  return WriteRoute{"POST",
                    "/api/boards/:id/posts",
                    "Post or reply",
                    Need::voter,
                    object(post).named("NewPost"),
                    object({{"id", string(), is::required}, status_field()}),
                    on_item<apply_post>}
      .creating()
      .packed_by(pack_post)
      .light();
}

Value wording_in(View body) {
  Value wording = Value::object();
  for (const auto [field, value] : body.members()) {
    if (field == "text" || field == "name") wording.add(field, value.text().empty() ? Value() : Value(value));
  }
  return wording;
}

Refusal edit_post(Write& write, const Value& post, const Value& wording) {
  if (!owns(write.sender, post)) return refused<Code::forbidden, "notYours", "Only its author can edit a post.">();
  const PostNumber number = post_at(write.part);
  if (status_of(post) > Status::held) return not_visible(status_of(post));
  if (!moderates(write.sender)) {
    if (auto refusal = write.item.cache<Ledger>().admits(write.item, write.sender)) return refusal;
    if (ancestry_of(write.item, number).locked) return thread_locked();
  }
  Value edited = post;
  edited.patch(wording);
  if (post.changes_to(edited).size() == 0) return {};
  edited.set("editedAt", format_time(write.now_ms)).set("version", post["version"].integer() + 1);
  if (edited["text"] != post["text"]) edited.set("textVersion", Value(edited["version"])).erase("answered");
  if (status_of(post) == Status::visible) set_fresh_status(write, edited);
  if (!post["byHost"].flag()) edited.erase("pinned");
  change_post(write.item, number, post.changes_to(edited));
  return {};
}

void delete_post(Item& item, PostNumber post) {
  Value changes = Value::object({{"status", name_of(Status::deleted)}});
  for (const char* field : {"text", "name", "approved", "pinned"}) changes.add(field, nullptr);
  change_post(item, post, changes);
  const auto author = Pseudonym::from(item.node(part_for(post))["_voter"].text());
  if (item.cache<Ledger>().banned.contains(author)) note_change_of_bans(item);  // their list shows a post's name
}

void note_change_of_bans(Item& item) {
  item.set(bans_part, Value::object({{"changes", item.node(bans_part)["changes"].integer() + 1}}));
}

bool is_author(const Value& post, const Pseudonym& voter) { return voter && post["_voter"].text() == voter.view(); }

bool owns(const Sender& sender, const Value& post) {
  return post["byHost"].flag() ? moderates(sender) : is_author(post, sender.voter);
}

void scan_posts_by(const Item& item, const Pseudonym& voter, const std::function<bool(PostNumber)>& visit) {
  item.scan_records(authorship_prefix(voter), "", [&](std::string_view key, std::string_view /*value*/) {
    return visit(static_cast<PostNumber>(~from_key(key)));
  });
}

int64_t next_post_ms(const Item& item, const Pseudonym& voter, int64_t now_ms) {
  const int64_t pause_ms = item.fields()["slowModeSeconds"].integer() * 1000;
  if (pause_ms == 0) return 0;
  int64_t next_ms = 0;
  scan_posts_by(item, voter, [&](PostNumber newest) {
    const int64_t posted_ms = created_ms(item, newest);
    if (!was_clock_wrong(posted_ms, now_ms)) next_ms = posted_ms + pause_ms;
    return false;
  });
  return next_ms;
}

PostNumber post_count(const Item& item) {
  const auto count = item.record(count_record);
  return count ? static_cast<PostNumber>(from_key(*count)) : 0;
}

}  // namespace plenum::board
