// A poll's settings in the form that admitting and counting use.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/value.h"

namespace plenum::poll {

constexpr std::string_view tally_part = "/tally";
constexpr std::string_view review_part = "/review";

// The settings that the first ballot freezes, and that the tally's signature covers.
constexpr std::array<std::string_view, 9> frozen_settings{"title",  "options", "kind",       "minChoices", "maxChoices",
                                                          "method", "voting",  "changeable", "counting"};

enum class Form : uint8_t { single, multiple, ranked, scale, words };
enum class Voting : uint8_t { device, address, invite, relay };
// The version of the rules of counting, and of the signed statement. A poll keeps the one that its first ballot met, so
// that a final tally stays as it was signed. The second changed ranked, scale and words polls, and only they state it.
enum class Counting : uint8_t { first = 1, second };

inline Counting counting_of(const Value& poll) {
  return poll["counting"].is_null() ? Counting::first : Counting::second;
}

struct Rules {
  // From the fields of the poll's node.
  explicit Rules(const Value& poll);

  bool closed_at(int64_t now_ms) const { return closed || (closes_at_ms && now_ms >= *closes_at_ms); }
  // `choice` has a byte for each index.
  Refusal check_choice(std::string_view choice) const;

  Form form;
  Voting voting;
  Counting counting;
  int64_t wording;  // rises whenever what a voter is told changes
  size_t option_count;
  size_t least_choices = 1;
  size_t most_choices = 1;
  bool changeable;
  bool approval;
  bool is_public;
  bool closed;
  bool scored;  // it is a quiz in a room
  std::optional<int64_t> closes_at_ms;
};

// The poll's id and its frozen settings.
Value wording_of(std::string_view id, const Value& poll);
Error poll_is_closed();

}  // namespace plenum::poll
