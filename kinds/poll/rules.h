// A poll's settings in the shape that admitting a ballot uses.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "kinds/poll/electorates/electorate.h"
#include "kinds/poll/forms/form.h"

namespace plenum::poll {

constexpr std::string_view tally_part = "/tally";
constexpr std::string_view review_part = "/review";

struct Rules {
  // From the fields of the poll's node.
  explicit Rules(const Value& poll);

  bool closed_at(int64_t now_ms) const { return closed || (closes_at_ms && now_ms >= *closes_at_ms); }

  const Form* form;
  const Electorate* electorate;
  int64_t wording;  // rises whenever what a voter is told changes
  bool changeable;
  bool approval;
  bool closed;
  bool scored;  // it is a quiz in a room
  std::optional<int64_t> closes_at_ms;
};

// The poll's id, and the settings that its tally's signature covers.
Value wording_of(std::string_view id, const Value& poll);
Error poll_is_closed();

}  // namespace plenum::poll
