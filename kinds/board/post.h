// How posts are named, and what state one can be in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kinds/write.h"

namespace plenum::board {

// Counted from 1 in order of creation, so a reply's number is above its parent's.
using PostNumber = uint32_t;
// Stands for the board where it is the parent, or the owner of a tally or a listing.
constexpr PostNumber the_board = 0;

constexpr std::string_view tally_leaf = "tally";
// The board's node that changes with each ban and each lifting of one, so that pages know when to ask again.
constexpr std::string_view bans_part = "/bans";

// A node's part, taken apart: "-7/top" is post 7 and the leaf "top", and "" is the board with no leaf.
struct Place {
  PostNumber post = the_board;
  std::string_view leaf;
};

// Empty unless the part is spelt exactly as `part_for` would.
std::optional<Place> place_of(std::string_view part);
std::string part_for(PostNumber post, std::string_view leaf = {});
std::string id_for(std::string_view board, PostNumber post, std::string_view leaf = {});
// The post whose own node has this part, or else `the_board`.
PostNumber post_at(std::string_view part);
// The same for a whole id, which must be on this board.
PostNumber post_named(std::string_view board, std::string_view id);

enum class Status : uint8_t { visible, held, removed, deleted };

std::string_view name_of(Status status);
Status status_named(std::string_view name);
inline Status status_of(const Value& post) { return status_named(post["status"].text()); }

// The `version` at which a post's text last changed, or 0. Only votes that were given to that text count.
using TextVersion = uint32_t;
inline TextVersion text_version_of(const Value& post) {
  return static_cast<TextVersion>(post["textVersion"].integer());
}

// The `version` of a post that a request says its sender has read.
Field version_field();
Field status_field();
// `text` and `name`, as an author gives them.
Fields wording_fields(Traits text_traits);

// The fields of the post that a write's path names.
Result<Value> target_post(const Write& write);
// Why a post that is not visible takes no votes, replies or edits.
Error not_visible(Status status);
inline bool moderates(const Sender& sender) { return sender.role >= Role::moderator; }
// A flag as posts store it: true, or absent.
inline Value mark(bool set) { return set ? Value(true) : Value(); }

}  // namespace plenum::board
