#include "kinds/board/tree.h"

#include "common/clock.h"
#include "kinds/board/vote.h"

namespace plenum::board {

Tree::Tree(std::string_view board) : board_(board), posts_(1) {}

Post& Tree::touch(PostNumber number) {
  if (number >= posts_.size()) posts_.resize(number + 1);
  Post& post = posts_[number];
  if (!post.unsettled) unsettled_.push(number);
  post.unsettled = true;
  return post;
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
  const int before = Vote::from(replaced).value;
  Post& post = touch(vote.post);
  post.up += (vote.value > 0) - (before > 0);
  post.down += (vote.value < 0) - (before < 0);
  post.has_votes = true;
}

// The highest number goes first, and a reply's is above its parent's.
void Tree::settle(const std::function<void(PostNumber, const Post&)>& visit) {
  while (!unsettled_.empty()) {
    const PostNumber number = unsettled_.top();
    unsettled_.pop();
    Post& post = posts_[number];
    post.unsettled = false;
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
