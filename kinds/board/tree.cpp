#include "kinds/board/tree.h"

#include <bit>

#include "common/clock.h"
#include "kinds/board/vote.h"

namespace plenum::board {
namespace {

constexpr size_t most_shifts = 64;
constexpr size_t word_bits = 64;

}  // namespace

Tree::Tree(std::string_view board) : board_(board), posts_(1) {}

Post& Tree::touch(PostNumber number) {
  if (number >= posts_.size()) posts_.resize(number + 1);
  const size_t word = number / word_bits;
  if (word >= unsettled_.size()) unsettled_.resize(word + 1);
  if (unsettled_[word] == 0) unsettled_words_.push(word);
  unsettled_[word] |= uint64_t{1} << number % word_bits;
  return posts_[number];
}

PostNumber Tree::take_highest_unsettled() {
  const size_t word = unsettled_words_.top();
  const size_t bit = std::bit_width(unsettled_[word]) - 1;
  if ((unsettled_[word] ^= uint64_t{1} << bit) == 0) unsettled_words_.pop();
  return static_cast<PostNumber>(word * word_bits + bit);
}

void Tree::node(std::string_view part, View changes) {
  const PostNumber number = post_at(part);
  if (number == the_board) return;
  Post& post = touch(number);
  post.reshaped = true;
  for (const auto change : changes.members()) {
    if (change.key == "status") {
      post.status = status_named(change.value.text());
    } else if (change.key == "approved") {
      post.approved = change.value.flag();
    } else if (change.key == "answered") {
      post.answered = change.value.flag();
    } else if (change.key == "textVersion") {
      post.reach(static_cast<TextVersion>(change.value.integer()));
    } else if (change.key == "parent") {
      post.parent = post_named(board_, change.value.text());
    } else if (change.key == "createdAt") {
      post.created_ms = parse_time(change.value.text()).value_or(0);
      post.known = true;
    }
  }
}

void Tree::entry(LogIndex /*index*/, View entry, View replaced) {
  const Vote vote = Vote::from(entry);
  const Vote earlier = Vote::from(replaced);
  const int before = earlier.text_version == vote.text_version ? earlier.value : 0;
  shifts_.push_back({vote.post, vote.text_version, static_cast<int8_t>((vote.value > 0) - (before > 0)),
                     static_cast<int8_t>((vote.value < 0) - (before < 0))});
  if (shifts_.size() == most_shifts) apply_shifts();
}

void Tree::apply_shifts() {
  for (const Shift& shift : shifts_) {
    Post& post = touch(shift.post);
    post.has_votes = true;
    post.reach(shift.text_version);
    if (shift.text_version != post.text_version) continue;
    post.up += shift.up;
    post.down += shift.down;
  }
  shifts_.clear();
}

// The highest number goes first, and a reply's is above its parent's.
void Tree::settle(const std::function<void(PostNumber, const Post&)>& visit) {
  apply_shifts();
  while (!unsettled_words_.empty()) {
    const PostNumber number = take_highest_unsettled();
    Post& post = posts_[number];
    if (number != the_board && !post.known) continue;
    if (number != the_board && post.reshaped) {
      const int32_t comments = post.comments + post.visible();
      Post& parent = touch(post.parent);
      parent.has_children = parent.reshaped = true;
      parent.replies += post.visible() - post.reply_given;
      parent.comments += comments - post.comments_given;
      post.reply_given = post.visible();
      post.comments_given = comments;
    }
    visit(number, post);
    post.reshaped = false;
  }
}

}  // namespace plenum::board
