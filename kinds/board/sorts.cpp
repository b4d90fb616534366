#include "kinds/board/sorts.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "common/encoding.h"

namespace plenum::board {
namespace {

// Being this much newer is worth ten times the score, or the comments.
constexpr double seconds_for_tenfold = 45'000;
// The normal quantile for 80% confidence.
constexpr double wilson_z = 1.281551565545;

double wilson_lower_bound(double up, double votes) {
  // Exactly 0, where the formula leaves rounding noise that would decide ties.
  if (up == 0) return 0;
  const double share = up / votes;
  const double z2 = wilson_z * wilson_z;
  const double spread = wilson_z * std::sqrt((share * (1 - share) + z2 / (4 * votes)) / votes);
  return (share + z2 / (2 * votes) - spread) / (1 + z2 / votes);
}

constexpr uint16_t bit(Sort sort) { return 1U << static_cast<int>(sort); }

uint16_t sorts_listing(const Post& post) {
  uint16_t sorts = post.visible() || post.comments > 0 ? bit(Sort::open) - 1 : 0;
  if (post.visible() && post.parent == the_board && !post.answered) {
    sorts |= bit(Sort::open) | (post.approved ? bit(Sort::approved) : 0);
  }
  if (post.status == Status::held) sorts |= bit(Sort::held);
  if (post.status == Status::removed) sorts |= bit(Sort::removed);
  return sorts;
}

}  // namespace

std::optional<Sort> sort_named(PostNumber owner, std::string_view name) {
  const auto* end = sort_names.begin() + sorts_of(owner);
  const auto* found = std::find(sort_names.begin(), end, name);
  return found == end ? std::nullopt : std::optional(static_cast<Sort>(found - sort_names.begin()));
}

Standing::Standing(const Post& post, int64_t newest_comment_ms)
    : created_ms(post.created_ms),
      active_ms(post.comments > 0 ? newest_comment_ms : post.created_ms),
      up(post.up),
      down(post.down),
      comments(post.comments),
      listed(sorts_listing(post)) {}

double rank_in(Sort sort, PostNumber post, const Standing& standing) {
  const double up = standing.up;
  const double down = standing.down;
  const double score = up - down;
  const double freshness = static_cast<double>(standing.created_ms) / 1000 / seconds_for_tenfold;
  switch (sort) {
    case Sort::newest:
    case Sort::removed:
      return post;
    case Sort::top:
    case Sort::open:
    case Sort::approved:
      return score;
    case Sort::hot:
      return std::copysign(std::log10(std::max(std::abs(score), 1.0)), score) + freshness;
    case Sort::best:
      return wilson_lower_bound(up, up + down);
    case Sort::controversial:
      return up > 0 && down > 0 ? std::pow(up + down, std::min(up, down) / std::max(up, down)) : 0;
    case Sort::discussed:
      return std::log10(standing.comments + 1.0) + freshness;
    case Sort::active:
      return static_cast<double>(standing.active_ms);
    case Sort::held:
      return 0;
  }
  broken_invariant("unknown sort");
}

std::optional<Position> position_in(Sort sort, PostNumber post, const Standing& standing) {
  return standing.lists(sort) ? std::optional(Position{rank_in(sort, post, standing), post}) : std::nullopt;
}

std::string to_cursor(Sort sort, const Position& after, Moment moment) {
  return to_hex(to_key(uint64_t{static_cast<uint8_t>(sort)} << 32 | after.post) +
                to_key(std::bit_cast<uint64_t>(after.rank)) + to_key(moment));
}

// One that a script has kept from an older server has no moment.
std::optional<Cursor> from_cursor(Sort sort, std::string_view cursor) {
  constexpr size_t word_bytes = sizeof(uint64_t);
  auto bytes = from_hex(cursor);
  if (bytes && bytes->size() == 2 * word_bytes) bytes->append(to_key(0));
  if (!bytes || bytes->size() != 3 * word_bytes) return std::nullopt;
  const auto word = [&](size_t index) { return from_key(bytes->substr(index * word_bytes, word_bytes)); };
  const auto rank = std::bit_cast<double>(word(1));
  if (word(0) >> 32 != static_cast<uint8_t>(sort) || !std::isfinite(rank)) return std::nullopt;
  return Cursor{Position{rank, static_cast<PostNumber>(word(0))}, word(2)};
}

}  // namespace plenum::board
