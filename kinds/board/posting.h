// What authors do: post, reply, edit and delete.
//
// A post's `_voter` is its author's pseudonym as a voter. What others see, `author`, is derived for another purpose,
// so that nobody can match a post with its author's votes.
#pragma once

#include <functional>

#include "kinds/board/post.h"

namespace plenum::board {

WriteRoute posting_route();
// The `text` and `name` of a body, as a patch to a post.
Value wording_in(View body);
Refusal edit_post(Write& write, const Value& post, const Value& wording);
void delete_post(Item& item, PostNumber post);
void note_change_of_bans(Item& item);

bool is_author(const Value& post, const Pseudonym& voter);
// Moderators share the posts that were made with a key.
bool owns(const Sender& sender, const Value& post);
// Visits a voter's posts, newest first, while `visit` returns true.
void scan_posts_by(const Item& item, const Pseudonym& voter, const std::function<bool(PostNumber)>& visit);
// When slow mode next lets the voter post; 0 if it doesn't bind them.
int64_t next_post_ms(const Item& item, const Pseudonym& voter, int64_t now_ms);
PostNumber post_count(const Item& item);

}  // namespace plenum::board
