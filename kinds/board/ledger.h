// What admitting a vote needs to know, held in memory: each voter's current votes, the bans, and each post's status.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "kinds/board/post.h"

namespace plenum::board {

// A record for each banned voter. Its value is the part of the post that they were banned for.
constexpr std::string_view ban_prefix = "ban/";

struct Ledger : ItemCache {
  struct Cast {
    LogIndex index = 0;
    int8_t value = 0;
  };
  using Casts = absl::flat_hash_map<PostNumber, Cast>;

  explicit Ledger(const Item& item);

  // Empty if there is no such post.
  std::optional<Status> status(const Item& item, PostNumber post);
  void note_status(PostNumber post, Status status);
  // Whether a voter may post, edit or vote.
  Refusal admits(const Item& item, const Sender& sender) const;

  absl::flat_hash_map<Pseudonym, Casts, Pseudonym::Hash> votes;
  absl::flat_hash_set<Pseudonym, Pseudonym::Hash> banned;
  std::vector<std::optional<Status>> statuses;  // by post; empty until it is written or asked for
};

// The one way to create or change a post. It keeps the ledger and the board's list of pinned posts in step.
void change_post(Item& item, PostNumber post, const Value& changes);

}  // namespace plenum::board
