#include "kinds/board/tallies.h"

#include <deque>

#include "kinds/board/tree.h"

namespace plenum::board {
namespace {

Value tally_of(PostNumber number, const Post& post) {
  if (number == the_board) return Value::object({{"posts", post.replies}, {"comments", post.comments}});
  return Value::object({{"up", post.up},
                        {"down", post.down},
                        {"score", post.up - post.down},
                        {"replies", post.replies},
                        {"comments", post.comments}});
}

class Tallies : public Tree {
 public:
  using Tree::Tree;

  bool publish(Output& output) override {
    settle([this](PostNumber number, const Post& post) {
      if (!post.has_votes && !post.has_children) return;
      if (number >= is_waiting_.size()) is_waiting_.resize(number + 1);
      if (!is_waiting_[number]) waiting_.push_back(number);
      is_waiting_[number] = true;
    });
    for (; !waiting_.empty() && !output.full(); waiting_.pop_front()) {
      const PostNumber number = waiting_.front();
      is_waiting_[number] = false;
      output.node(part_for(number, tally_leaf), tally_of(number, post(number)));
    }
    return waiting_.empty();
  }

 private:
  std::deque<PostNumber> waiting_;  // first come, first written, so that busy posts starve no others
  std::vector<bool> is_waiting_;
};

}  // namespace

std::unique_ptr<Derivation> derive_tallies(std::string_view board) { return std::make_unique<Tallies>(board); }

Value blank_tally(PostNumber owner) { return tally_of(owner, {}); }

}  // namespace plenum::board
