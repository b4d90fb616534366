// Declaring fields. Checking a request, defaults, copies, what is signed, the OpenAPI description, and through that the
// client's types and the docs' tables, all follow from these declarations.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "common/refusal.h"
#include "common/text.h"

namespace plenum {

using Traits = uint32_t;

namespace is {
constexpr Traits required = 1 << 0;    // in a request, or for a setting at creation; always there in an answer
constexpr Traits clearable = 1 << 1;   // null is a value. Elsewhere it is as if the field were left out
constexpr Traits implied = 1 << 2;     // `initial` is what its absence means, and is not filled in
constexpr Traits fixed = 1 << 3;       // given only at creation
constexpr Traits state = 1 << 4;       // given only after creation
constexpr Traits served = 1 << 5;      // set only by the server
constexpr Traits copied = 1 << 6;      // into a copy or a later round
constexpr Traits frozen = 1 << 7;      // by a poll's first ballot
constexpr Traits sworn = 1 << 8;       // covered by a tally's signature, with the tally
constexpr Traits secret = 1 << 9;      // withheld until a quiz's answer is out
constexpr Traits erased = 1 << 10;     // people wrote it, so its earlier values leave the diff log
constexpr Traits moderated = 1 << 11;  // a moderator may change it too
constexpr Traits inexact = 1 << 12;    // of a tally: not signed, as languages spell fractions differently
constexpr Traits asserted = 1 << 13;   // of a tally: the ballots alone don't give it
}  // namespace is

struct Field;
using Fields = std::vector<Field>;

// What a value may be. Make one with the functions in `shape`.
struct Shape {
  enum class Sort : uint8_t { object, flag, integer, number, string, text, choice, list, map, either, any };
  // Each runs once the rest holds. `field` names the value in a refusal, and `given` is as it came.
  using Tidy = Result<std::string> (*)(std::string_view text, std::string_view field);
  using Rule = Refusal (*)(View value, View given);

  // It is then one of the description's schemas.
  Shape named(std::string_view schema) &&;
  // In an answer.
  Shape or_null() &&;
  // For a list. Whole numbers are then sorted too.
  Shape distinct() &&;
  Shape checked_by(Rule further) &&;
  // In place of the usual words for a value of the wrong type or size.
  Shape refused_with(Error (*words)()) &&;

  Sort sort = Sort::object;
  int64_t least = std::numeric_limits<int64_t>::min();  // of a number, or of a list's size
  int64_t most = std::numeric_limits<int64_t>::max();
  TextRules rules;
  std::vector<std::string_view> choices;
  std::vector<Shape> parts;  // the entries of a list or a map, or the alternatives
  Fields fields;
  std::string_view name;
  std::string_view format;  // of a string, as JSON Schema calls it
  Tidy tidy = nullptr;
  Rule rule = nullptr;
  Error (*misfit)() = nullptr;
  bool is_nullable = false;
  bool is_distinct = false;
};

struct Field {
  bool has(Traits any) const { return (traits & any) != 0; }

  std::string_view name;
  Shape shape;
  Traits traits = 0;
  std::string_view about = {};  // Markdown, for the description and the docs
  Value initial = {};
  Value initial_in_room = {};  // if that differs
};

Fields operator+(Fields first, const Fields& second);
// Null if there is none.
const Field* find_field(const Fields& fields, std::string_view name);

namespace shape {

Shape flag();
Shape integer(int64_t least, int64_t most = std::numeric_limits<int64_t>::max());
Shape count();
Shape number();
Shape number(int64_t least, int64_t most);
// Taken as it is, such as a code or a cursor.
Shape string();
Shape spelled(std::string_view format, Shape::Tidy tidy);
// What people write, which is cleaned.
Shape text(const TextRules& rules);
// RFC 3339, with its offset.
Shape time();
Shape one_of(std::vector<std::string_view> choices);
Shape list(Shape entry, size_t least = 0, size_t most = std::numeric_limits<int64_t>::max());
Shape object(Fields fields = {});
// An object whose keys are data.
Shape map(Shape entry);
// In a request, objects are told apart by their first field, which has one choice.
Shape either(std::vector<Shape> alternatives);
// Left to a later check.
Shape any();

}  // namespace shape
}  // namespace plenum
