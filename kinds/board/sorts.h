// The orders in which posts are listed.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "kinds/board/tree.h"

namespace plenum::board {

// Every post lists its replies in the sorts before `open`. Only the board has the rest.
enum class Sort : uint8_t { newest, top, hot, best, controversial, discussed, active, open, approved, held, removed };

constexpr std::array<std::string_view, 11> sort_names{
    "new", "top", "hot", "best", "controversial", "discussed", "active", "open", "approved", "held", "removed"};

constexpr size_t sorts_of(PostNumber owner) {
  return owner == the_board ? sort_names.size() : static_cast<size_t>(Sort::open);
}
// Empty if this owner has no listing of that name.
std::optional<Sort> sort_named(PostNumber owner, std::string_view name);
// Whether it lists posts of any depth, for moderators only.
constexpr bool is_queue(Sort sort) { return sort == Sort::held || sort == Sort::removed; }
constexpr bool counts_votes(Sort sort) {
  return sort != Sort::newest && sort != Sort::discussed && sort != Sort::active && !is_queue(sort);
}

// All that a post's ranks depend on.
struct Standing {
  int64_t created_ms = 0;
  int64_t active_ms = 0;
  int32_t up = 0;
  int32_t down = 0;
  int32_t comments = 0;
  uint16_t listed = 0;  // a bit for each sort that lists the post

  Standing() = default;
  // `newest_comment_ms` counts only if the post has comments.
  Standing(const Post& post, int64_t newest_comment_ms);
  bool lists(Sort sort) const { return (listed >> static_cast<int>(sort) & 1) != 0; }
  bool operator==(const Standing& other) const = default;
};

// A place in a listing. The lesser comes first.
struct Position {
  double rank = 0;
  PostNumber post = the_board;

  bool operator<(const Position& other) const { return rank != other.rank ? rank > other.rank : post < other.post; }
  bool operator==(const Position& other) const = default;
};

// Empty if the sort leaves the post out.
std::optional<Position> position_in(Sort sort, PostNumber post, const Standing& standing);
double rank_in(Sort sort, PostNumber post, const Standing& standing);

// A point in a board's History. 0 is in none.
using Moment = uint64_t;

// A place in a listing as it stood at one moment.
struct Cursor {
  std::optional<Position> after;  // none at the start
  Moment moment = 0;
};

std::string to_cursor(Sort sort, const Position& after, Moment moment);
// Empty if it is no cursor of this sort.
std::optional<Cursor> from_cursor(Sort sort, std::string_view cursor);

}  // namespace plenum::board
