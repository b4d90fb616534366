// A board's posts and their counts, as the tabulator and the indexer both keep them.
#pragma once

#include <functional>
#include <queue>
#include <string>
#include <vector>

#include "kinds/board/post.h"
#include "kinds/derivation.h"

namespace plenum::board {

// Small, since one is touched for every vote.
struct Post {
  int64_t created_ms = 0;
  PostNumber parent = the_board;
  int32_t up = 0;
  int32_t down = 0;
  int32_t replies = 0;
  int32_t comments = 0;
  int32_t comments_given = 0;    // what the parent's `comments` includes for this post and those below it
  TextVersion text_version = 0;  // of the votes in `up` and `down`
  Status status = Status::held;
  bool approved : 1 = false;
  bool answered : 1 = false;
  bool known : 1 = false;        // its whole node has come, not only a vote or a patch
  bool reply_given : 1 = false;  // the parent's `replies` includes it
  bool has_children : 1 = false;
  bool has_votes : 1 = false;  // or once had
  bool reshaped : 1 = false;   // unsettled by more than votes, so its ancestors are affected

  bool visible() const { return status == Status::visible; }
  // A newer text starts with no votes, whether its node or a vote on it comes first.
  void reach(TextVersion version) {
    if (version <= text_version) return;
    text_version = version;
    up = down = 0;
  }
};

// Takes changes in any order and only notes them, so that many votes on a post are settled once.
class Tree : public Derivation {
 public:
  explicit Tree(std::string_view board);

  void node(std::string_view part, View changes) final;
  void entry(LogIndex index, View entry, View replaced) final;

 protected:
  // Brings the counts up to date. Visits each post that changed or has a changed post below it, the lowest first.
  void settle(const std::function<void(PostNumber, const Post&)>& visit);
  std::string_view board() const { return board_; }
  const Post& post(PostNumber number) const { return posts_[number]; }

 private:
  struct Shift {
    PostNumber post;
    TextVersion text_version;
    int8_t up;
    int8_t down;
  };

  Post& touch(PostNumber number);
  void apply_shifts();
  PostNumber take_highest_unsettled();

  std::string board_;
  std::vector<Post> posts_;
  std::vector<Shift> shifts_;                    // votes wait here while their posts are fetched into the cache
  std::vector<uint64_t> unsettled_;              // a bit for each post
  std::priority_queue<size_t> unsettled_words_;  // those of `unsettled_` that have any
};

}  // namespace plenum::board
