// What admitting a vote needs to know, held in memory: each voter's current votes, the bans, and each post's state.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "kinds/board/post.h"

namespace plenum::board {

// A record for each banned voter. Its value is the part of the post that they were banned for.
constexpr std::string_view ban_prefix = "ban/";

struct Ledger : ItemCache {
  // Both are small, since every vote looks one of each up.
  struct PostState {
    TextVersion text_version : 29 = 0;
    Status status : 2 = Status::deleted;
    bool known : 1 = false;
  };
  struct Cast {
    LogIndex index = 0;
    TextVersion text_version : 29 = 0;
    int32_t value : 2 = 0;

    int worth(const PostState& post) const { return text_version == post.text_version ? value : 0; }
  };
  using Casts = absl::flat_hash_map<PostNumber, Cast>;

  explicit Ledger(const Item& item);

  // Both are empty if there is no such post.
  std::optional<PostState> state(const Item& item, PostNumber post);
  std::optional<Status> status(const Item& item, PostNumber post);
  void note_state(PostNumber post, const Value& fields);
  // Whether a voter may post, edit or vote.
  Refusal admits(const Item& item, const Sender& sender) const;

  absl::flat_hash_map<Pseudonym, Casts, Pseudonym::Hash> votes;
  absl::flat_hash_set<Pseudonym, Pseudonym::Hash> banned;
  std::vector<PostState> states;  // by post; unknown until it is written or asked for
};

// The one way to create or change a post. It keeps the ledger, the post's tally and the board's pins in step.
void change_post(Item& item, PostNumber post, const Value& changes);

}  // namespace plenum::board
