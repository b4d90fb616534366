#include "kinds/board/tallies.h"

#include <absl/container/btree_set.h>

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
    Numbers& changed = std::exchange(built_, true) ? changed_ : rebuilt_;
    settle([&](PostNumber number, const Post& post) {
      if (post.has_votes || post.has_children) changed.insert(number);
    });
    return sweep(changed_, output) && sweep(rebuilt_, output);
  }

 private:
  using Numbers = absl::btree_set<PostNumber>;

  // Goes round in order, so that busy posts starve no others, and neighbours share pages in storage.
  bool sweep(Numbers& waiting, Output& output) {
    for (auto at = waiting.lower_bound(next_); !waiting.empty() && !output.full(); at = waiting.erase(at)) {
      if (at == waiting.end()) at = waiting.begin();
      output.node(part_for(*at, tally_leaf), tally_of(*at, post(*at)));
      next_ = *at + 1;
    }
    return waiting.empty();
  }

  Numbers changed_;
  Numbers rebuilt_;  // storage probably has these right already, so they wait for `changed_`
  PostNumber next_ = the_board;
  bool built_ = false;
};

}  // namespace

std::unique_ptr<Derivation> derive_tallies(std::string_view board) { return std::make_unique<Tallies>(board); }

Value blank_tally(PostNumber owner) { return tally_of(owner, {}); }

}  // namespace plenum::board
