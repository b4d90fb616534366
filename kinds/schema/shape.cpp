#include "kinds/schema/shape.h"

#include <algorithm>

#include "common/clock.h"

namespace plenum {
namespace {

using Sort = Shape::Sort;

Result<std::string> tidy_time(std::string_view text, std::string_view field) {
  constexpr size_t most_characters = 40;
  if (parse_time(text)) return clean_text(text, {most_characters}, field);
  return refused<Code::invalid_input, "badTime",
                 "{field} must be an RFC 3339 time with its offset, like 2027-06-01T18:00:00+02:00.">(field);
}

}  // namespace

Shape Shape::named(std::string_view schema) && {
  name = schema;
  return std::move(*this);
}

Shape Shape::or_null() && {
  is_nullable = true;
  return std::move(*this);
}

Shape Shape::distinct() && {
  is_distinct = true;
  return std::move(*this);
}

Shape Shape::checked_by(Rule further) && {
  rule = further;
  return std::move(*this);
}

Shape Shape::refused_with(Error (*words)()) && {
  misfit = words;
  return std::move(*this);
}

Fields operator+(Fields first, const Fields& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const Field* find_field(const Fields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

Shape shape::flag() { return {.sort = Sort::flag}; }
Shape shape::integer(int64_t least, int64_t most) { return {.sort = Sort::integer, .least = least, .most = most}; }
Shape shape::count() { return integer(0); }
Shape shape::number() { return {.sort = Sort::number}; }
Shape shape::number(int64_t least, int64_t most) { return {.sort = Sort::number, .least = least, .most = most}; }
Shape shape::string() { return {.sort = Sort::string}; }
Shape shape::spelled(std::string_view format, Shape::Tidy tidy) {
  return {.sort = Sort::string, .format = format, .tidy = tidy};
}
Shape shape::text(const TextRules& rules) { return {.sort = Sort::text, .rules = rules}; }
Shape shape::time() { return spelled("date-time", tidy_time); }
Shape shape::one_of(std::vector<std::string_view> choices) {
  return {.sort = Sort::choice, .choices = std::move(choices)};
}
Shape shape::object(Fields fields) { return {.sort = Sort::object, .fields = std::move(fields)}; }
Shape shape::map(Shape entry) { return {.sort = Sort::map, .parts = {std::move(entry)}}; }
Shape shape::either(std::vector<Shape> alternatives) {
  return {.sort = Sort::either, .parts = std::move(alternatives)};
}
Shape shape::any() { return {.sort = Sort::any}; }

Shape shape::list(Shape entry, size_t least, size_t most) {
  return {.sort = Sort::list,
          .least = static_cast<int64_t>(least),
          .most = static_cast<int64_t>(most),
          .parts = {std::move(entry)}};
}

}  // namespace plenum
