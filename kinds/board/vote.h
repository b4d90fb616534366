// Up and down votes. Each is an entry in the board's log that replaces the voter's last one on that post.
#pragma once

#include "kinds/board/post.h"

namespace plenum::board {

struct Vote {
  Pseudonym voter;
  PostNumber post = the_board;
  int8_t value = 0;

  // Null gives a vote of 0.
  static Vote from(View entry) {
    auto fields = entry.items();
    return {Pseudonym::from(fields.take().text()), static_cast<PostNumber>(fields.take().integer()),
            static_cast<int8_t>(fields.take().integer())};
  }
  void pack(Packer& out) const { out.array(3).bytes(voter.view()).natural(post).integer(value); }
};

Refusal validate_vote(Validation& validation);
Refusal apply_vote(Write& write);
void expect_vote(const Item& item, std::string_view part, const Pseudonym& sender, View body);
Value spell_vote(View body);
// {POST_ID: 1 or -1}
Value votes_of(const Item& item, const Pseudonym& voter);

}  // namespace plenum::board
