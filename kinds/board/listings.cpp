#include "kinds/board/listings.h"

#include <absl/container/btree_set.h>
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <deque>

#include "kinds/board/history.h"
#include "kinds/board/limits.h"
#include "kinds/board/sorts.h"

namespace plenum::board {
namespace {

using Order = absl::btree_set<Position>;

struct Page {
  std::vector<PostNumber> posts;
  std::optional<Position> next;  // the last position, if more follow
};

Page first_page(const Order& order, size_t limit) {
  Page page;
  auto at = order.begin();
  for (; at != order.end() && page.posts.size() < limit; ++at) page.posts.push_back(at->post);
  if (at != order.end() && !page.posts.empty()) page.next = *std::prev(at);
  return page;
}

Value listing_node(std::string_view board, const Page& page) {
  Value ids = Value::array();
  for (const PostNumber post : page.posts) ids.push(id_for(board, post));
  Value node;
  node.add("ids", std::move(ids)).add("more", page.next.has_value());
  return node;
}

PostNumber owner_in(Sort sort, const Post& post) { return is_queue(sort) ? the_board : post.parent; }

struct Listing {
  Order order;
  std::vector<PostNumber> written;  // the first page as last published
  bool written_more = false;
  bool ever_written = false;
  bool waiting = false;  // in `changed_`
};

class Listings : public Tree {
 public:
  using Tree::Tree;

  bool publish(Output& output) override {
    refile_all();
    if (!std::exchange(built_, true)) {
      rebuilt_.swap(changed_);
      for (const auto& [owner, sort] : rebuilt_) listing_of(owner, sort).waiting = false;
      for (size_t sort = 0; owners_.contains(the_board) && sort < sort_names.size(); ++sort) {
        mark_changed(the_board, static_cast<Sort>(sort));
      }
    }
    return write_out(changed_, output) && write_out(rebuilt_, output);
  }

  Result<Value> ask(View question) override {
    refile_all();
    const auto owner = static_cast<PostNumber>(question["owner"].integer());
    const auto sort = sort_named(owner, question["sort"].text());
    if (!sort) return refused<Code::not_found, "noSuchListing", "There is no such listing.">();
    auto cursor = cursor_from(*sort, question["cursor"].text());
    if (!cursor) {
      return refused<Code::invalid_input, "badCursor",
                     "cursor must be the \"next\" of a page in the same sort, or a post's id.">();
    }
    const bool reordered = !history_.remembers(cursor->moment);
    if (reordered) cursor->moment = history_.mark();
    const size_t limit = std::min<size_t>(question["limit"].natural(), limits::page_posts);
    const Page page =
        owners_.contains(owner) ? first_page(order_after(owner, *sort, *cursor, limit + 1), limit) : Page();
    return Value::object({{"posts", Value::array_of(page.posts)},
                          {"next", page.next ? Value(to_cursor(*sort, *page.next, cursor->moment)) : Value()},
                          {"reordered", reordered}});
  }

 private:
  using Queue = std::deque<std::pair<PostNumber, Sort>>;

  bool write_out(Queue& queue, Output& output) {
    for (; !queue.empty() && !output.full(); queue.pop_front()) {
      const auto [owner, sort] = queue.front();
      Listing& listing = listing_of(owner, sort);
      listing.waiting = false;
      Page page = first_page(listing.order, limits::listing_posts);
      if (listing.ever_written && listing.written == page.posts && listing.written_more == page.next.has_value()) {
        continue;
      }
      output.node(part_for(owner, sort_names[static_cast<size_t>(sort)]), listing_node(board(), page));
      listing.written = std::move(page.posts);
      listing.written_more = page.next.has_value();
      listing.ever_written = true;
    }
    return queue.empty();
  }

  // No text, or a post's id, starts a reader in the present order.
  std::optional<Cursor> cursor_from(Sort sort, std::string_view text) {
    if (text.empty()) return Cursor{std::nullopt, history_.mark()};
    const PostNumber post = post_named(board(), text);
    if (post == the_board || post >= filed_.size()) return from_cursor(sort, text);
    return Cursor{Position{rank_in(sort, post, filed_[post]), post}, history_.mark()};
  }

  // The first `count` places after the cursor as they were at its moment, without posts that have since left.
  Order order_after(PostNumber owner, Sort sort, const Cursor& cursor, size_t count) {
    Order found;
    const Order& order = listing_of(owner, sort).order;
    auto at = cursor.after ? order.upper_bound(*cursor.after) : order.begin();
    for (; at != order.end() && found.size() < count; ++at) {
      if (!history_.changed_since(cursor.moment, at->post)) found.insert(found.end(), *at);
    }
    history_.visit_changed(cursor.moment, [&](PostNumber number, const Standing& then) {
      const auto position = position_in(sort, number, then);
      if (!position || (cursor.after && !(*cursor.after < *position))) return;
      if (found.size() == count && *found.rbegin() < *position) return;
      if (owner_in(sort, post(number)) != owner || !filed_[number].lists(sort)) return;
      found.insert(*position);
      if (found.size() > count) found.erase(std::prev(found.end()));
    });
    return found;
  }

  Listing& listing_of(PostNumber owner, Sort sort) { return owners_[owner][static_cast<size_t>(sort)]; }

  void mark_changed(PostNumber owner, Sort sort) {
    if (!std::exchange(listing_of(owner, sort).waiting, true)) changed_.emplace_back(owner, sort);
  }

  // Each is written once even if it is empty, since storage may hold an older one.
  void open_listings(PostNumber owner) {
    if (!owners_.try_emplace(owner, sorts_of(owner)).second) return;
    for (size_t sort = 0; sort < sorts_of(owner); ++sort) mark_changed(owner, static_cast<Sort>(sort));
  }

  // No comment is older than its parent, so the most active reply knows the time.
  int64_t newest_comment_ms(PostNumber number) {
    return static_cast<int64_t>(listing_of(number, Sort::active).order.begin()->rank);
  }

  void refile_all() {
    settle([this](PostNumber number, const Post& post) {
      if (number != the_board) refile(number, post);
    });
  }

  void refile(PostNumber number, const Post& post) {
    if (post.reshaped) {
      open_listings(the_board);
      open_listings(post.parent);
    }
    if (number >= filed_.size()) filed_.resize(number + 1);
    const Standing now(post, post.comments > 0 ? newest_comment_ms(number) : 0);
    const Standing before = std::exchange(filed_[number], now);
    if (before != now) history_.note(number, before);
    for (size_t index = 0; index < sort_names.size(); ++index) {
      const auto sort = static_cast<Sort>(index);
      if (!post.reshaped && !counts_votes(sort)) continue;
      const auto from = position_in(sort, number, before);
      const auto to = position_in(sort, number, now);
      if (from == to) continue;
      const PostNumber owner = owner_in(sort, post);
      Order& order = listing_of(owner, sort).order;
      if (from) order.erase(*from);
      if (to) order.insert(*to);
      mark_changed(owner, sort);
    }
  }

  std::vector<Standing> filed_;                                   // by post: where the listings have it
  absl::flat_hash_map<PostNumber, std::vector<Listing>> owners_;  // by sort
  History history_;
  Queue changed_;
  Queue rebuilt_;  // storage probably has these right already, so they wait for `changed_`
  bool built_ = false;
};

}  // namespace

std::unique_ptr<Derivation> derive_listings(std::string_view board) { return std::make_unique<Listings>(board); }

Value blank_listing() { return listing_node({}, {}); }

}  // namespace plenum::board
