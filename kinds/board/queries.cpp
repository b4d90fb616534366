#include "kinds/board/queries.h"

#include <algorithm>

#include "common/clock.h"
#include "kinds/board/ledger.h"
#include "kinds/board/limits.h"
#include "kinds/board/moderation.h"
#include "kinds/board/posting.h"
#include "kinds/board/vote.h"

namespace plenum::board {
namespace {

Value me(const Query& query) {
  const Item& item = query.item;
  const Pseudonym& voter = query.reader.voter;
  auto& ledger = item.cache<Ledger>();
  Value posts = Value::array();
  Value held = Value::array();
  scan_posts_by(item, voter, [&](PostNumber post) {
    posts.push(id_for(item.id(), post));
    if (ledger.status(item, post) == Status::held) held.push(id_for(item.id(), post));
    return posts.size() < limits::own_posts;
  });
  Value answer = votes_of(item, voter);
  answer.add("posts", std::move(posts)).add("held", std::move(held));
  answer.add("banned", ledger.banned.contains(voter));
  const int64_t next_ms = next_post_ms(item, voter, query.world.now_ms());
  if (next_ms > query.world.now_ms()) answer.add("nextPostAt", format_time(next_ms));
  return answer;
}

void add_post(const Query& query, uint64_t number, Value& posts) {
  if (number == the_board || number > limits::posts) return;
  const auto post = static_cast<PostNumber>(number);
  Value fields = query.shown(part_for(post));
  if (fields.is_null()) return;
  fields.members().insert(fields.members().begin(), {"id", id_for(query.item.id(), post)});
  fields.add("tally", query.shown(part_for(post, tally_leaf)));
  posts.push(std::move(fields));
}

Result<Value> listed_posts(const Query& query) {
  const View numbers = query.arguments["posts"];
  if (numbers.type() != Type::array || numbers.size() > limits::page_posts) {
    return refused<Code::invalid_input, "tooManyAsked", "posts must list at most {most} numbers.">(limits::page_posts);
  }
  Value posts = Value::array();
  for (const View number : numbers.items()) add_post(query, number.natural(), posts);
  Value answer;
  answer.add("posts", std::move(posts));
  return answer;
}

Value run_of_posts(const Query& query) {
  const uint64_t end = post_count(query.item) + 1;
  const uint64_t from = std::clamp<uint64_t>(query.arguments["from"].natural(), 1, end);
  const uint64_t until = std::min(from + limits::page_posts, end);
  Value posts = Value::array();
  for (uint64_t number = from; number < until; ++number) add_post(query, number, posts);
  Value answer;
  answer.add("posts", std::move(posts)).add("next", until < end ? Value(until) : Value());
  return answer;
}

Result<Value> bans(const Query& query) {
  if (!query.reader.moderates())
    return refused<Code::forbidden, "moderatorOnly", "Only a moderator can see the bans.">();
  return Value::object({{"bans", bans_of(query.item)}});
}

}  // namespace

std::vector<NamedQuery> queries() {
  return {{"me", me}, {"posts", listed_posts}, {"export", run_of_posts}, {"bans", bans}};
}

Shape own_state() {
  using namespace shape;
  return object({{"votes", map(integer(-1, 1)), is::required, "those that count, by post"},
                 {"votedOn", map(count()), is::required,
                  "for posts that have a `textVersion`, the one that the caller voted on"},
                 {"posts", list(string(), 0, limits::own_posts), is::required, "the caller's own, newest first"},
                 {"held", list(string()), is::required},
                 {"banned", flag(), is::required},
                 {"nextPostAt", time()},
                 seq_field()})
      .named("BoardMe");
}

}  // namespace plenum::board
