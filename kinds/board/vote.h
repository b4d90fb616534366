// Up and down votes. Each is an entry in the board's log that replaces the voter's last one on that post.
#pragma once

#include "kinds/board/post.h"

namespace plenum::board {

struct Vote {
  Pseudonym voter;
  PostNumber post = the_board;
  int8_t value = 0;
  TextVersion text_version = 0;  // the post's, when the vote was given

  // Null gives a vote of 0, and an entry may end before its `text_version`.
  static Vote from(View entry) {
    auto fields = entry.items();
    return {Pseudonym::from(fields.take().text()), static_cast<PostNumber>(fields.take().integer()),
            static_cast<int8_t>(fields.take().integer()), static_cast<TextVersion>(fields.take().integer())};
  }
  void pack(Packer& out) const {
    out.array(text_version == 0 ? 3 : 4).bytes(voter.view()).natural(post).integer(value);
    if (text_version != 0) out.natural(text_version);
  }
};

WriteRoute voting_route();
// {"votes": {POST_ID: 1 or -1}, "votedOn": {POST_ID: TEXT_VERSION}}: the votes that count, and for posts whose text
// has changed, which text the voter's vote was given to.
Value votes_of(const Item& item, const Pseudonym& voter);

}  // namespace plenum::board
