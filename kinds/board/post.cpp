#include "kinds/board/post.h"

#include <algorithm>
#include <array>
#include <limits>

#include "common/encoding.h"
#include "kinds/access.h"
#include "kinds/board/limits.h"

namespace plenum::board {
namespace {

constexpr std::array<std::string_view, 4> status_names{"visible", "held", "removed", "deleted"};

}  // namespace

std::optional<Place> place_of(std::string_view part) {
  Place place;
  if (const size_t slash = part.find('/'); slash != std::string_view::npos) {
    place.leaf = part.substr(slash + 1);
    part = part.substr(0, slash);
    if (place.leaf.empty()) return std::nullopt;
  }
  if (part.empty()) return place;
  if (part.size() < 2 || part[0] != '-' || part[1] < '1' || part[1] > '9') return std::nullopt;
  const auto number = from_decimal(part.substr(1));
  if (!number || *number > limits::posts) return std::nullopt;
  place.post = static_cast<PostNumber>(*number);
  return place;
}

std::string part_for(PostNumber post, std::string_view leaf) { return id_for({}, post, leaf); }

std::string id_for(std::string_view board, PostNumber post, std::string_view leaf) {
  std::string id(board);
  if (post != the_board) id.append(1, '-').append(std::to_string(post));
  if (!leaf.empty()) id.append(1, '/').append(leaf);
  return id;
}

PostNumber post_at(std::string_view part) {
  const auto place = place_of(part);
  return place && place->leaf.empty() ? place->post : the_board;
}

PostNumber post_named(std::string_view board, std::string_view id) {
  return id.starts_with(board) ? post_at(id.substr(board.size())) : the_board;
}

std::string_view name_of(Status status) { return status_names[static_cast<size_t>(status)]; }

Status status_named(std::string_view name) {
  const auto* found = std::find(status_names.begin(), status_names.end(), name);
  return found == status_names.end() ? Status::deleted : static_cast<Status>(found - status_names.begin());
}

Field version_field() {
  return {"version", shape::integer(1, std::numeric_limits<int32_t>::max()), 0,
          "the post's, as the sender read it. If its author has changed it since, this is a `Conflict`"};
}

Field status_field() { return {"status", shape::one_of({status_names.begin(), status_names.end()}), is::required}; }

Fields wording_fields(Traits text_traits) {
  return {
      {"text", shape::text({.most_characters = limits::text_characters, .multiline = true}), is::erased | text_traits},
      {"name", shape::text({.most_characters = limits::name_characters, .may_be_empty = true}),
       is::erased | is::clearable}};
}

Result<Value> target_post(const Write& write) {
  Value post = post_at(write.part) == the_board ? Value() : write.item.node(write.part);
  if (post.is_null()) return no_such(std::string(write.item.id()).append(write.part));
  return post;
}

Error not_visible(Status status) {
  if (status == Status::held)
    return refused<Code::conflict, "postHeld", "That post is waiting for a moderator's approval.">();
  return refused<Code::gone, "postGone", "That post was {status}.">(name_of(status));
}

}  // namespace plenum::board
