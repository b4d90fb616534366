#include "kinds/input.h"

#include <cmath>

#include "common/clock.h"

namespace plenum {
namespace {

template <typename Names>
std::string listed(const Names& names, size_t count) {
  std::string list;
  for (size_t index = 0; index < count; ++index) list += (index > 0 ? ", " : "") + std::string(names[index]);
  return list;
}

}  // namespace

Input::Input(View body) : body_(body) {
  if (body.type() != Type::object && !body.is_null()) refuse("The body must be a JSON object.");
}

View Input::any(std::string_view field) {
  if (known_count_ < most_fields) known_[known_count_++] = field;
  uint64_t bit = 1;
  for (const auto member : body_.members()) {
    if (member.key == field) {
      seen_ |= bit;
      return member.value;
    }
    bit <<= 1;
  }
  return {};
}

std::optional<std::string> Input::text(std::string_view field, const TextRules& rules) {
  const View value = any(field);
  return value.is_null() ? std::nullopt : text_in(value, field, rules);
}

std::optional<std::string> Input::text_in(View value, std::string_view label, const TextRules& rules) {
  if (value.type() != Type::text) {
    refuse(std::string(label) + " must be text.");
    return std::nullopt;
  }
  auto clean = clean_text(value.text(), rules, label);
  if (clean) return std::move(*clean);
  refuse(clean.error());
  return std::nullopt;
}

std::optional<int64_t> Input::integer(std::string_view field, int64_t least, int64_t most) {
  const View value = any(field);
  return value.is_null() ? std::nullopt : integer_in(value, field, least, most);
}

std::optional<int64_t> Input::integer_in(View value, std::string_view label, int64_t least, int64_t most) {
  if (value.type() == Type::integer && value.integer() >= least && value.integer() <= most) return value.integer();
  const double real = value.number();  // some clients write 2 as 2.0
  if (value.type() == Type::real && real == std::floor(real) && std::abs(real) < 0x1p53) {
    const auto whole = static_cast<int64_t>(real);
    if (whole >= least && whole <= most) return whole;
  }
  refuse(refused<Code::invalid_input, "outOfRange", "{field} must be a whole number from {least} to {most}.">(
      label, least, most));
  return std::nullopt;
}

std::optional<bool> Input::flag(std::string_view field) {
  const View value = any(field);
  if (value.type() == Type::boolean) return value.flag();
  if (!value.is_null()) refuse(std::string(field) + " must be true or false.");
  return std::nullopt;
}

std::optional<std::string_view> Input::one_of(std::string_view field, std::initializer_list<std::string_view> allowed) {
  const View value = any(field);
  if (value.is_null()) return std::nullopt;
  for (const std::string_view name : allowed) {
    if (value.text() == name) return name;
  }
  refuse(std::string(field) + " must be one of: " + listed(allowed.begin(), allowed.size()) + '.');
  return std::nullopt;
}

std::optional<int64_t> Input::time_ms(std::string_view field) {
  const View value = any(field);
  if (value.is_null()) return std::nullopt;
  const auto time = parse_time(value.text());
  if (!time) refuse(std::string(field) + " must be an RFC 3339 time with its offset, like 2027-06-01T18:00:00+02:00.");
  return time;
}

View Input::list(std::string_view field, size_t least, size_t most) {
  const View value = any(field);
  if (value.is_null() || (value.type() == Type::array && value.size() >= least && value.size() <= most)) return value;
  refuse(std::string(field) + " must be a list of " + std::to_string(least) + " to " + std::to_string(most) +
         " entries.");
  return {};
}

void Input::require(std::string_view field) {
  if (body_[field].is_null()) refuse(std::string(field) + " is required.");
}

bool Input::cleared(std::string_view field) const {
  const View value = body_[field];
  return value.present() && value.is_null();
}

void Input::refuse(std::string message) { refuse(bad_file(std::move(message))); }

void Input::refuse(Error error) {
  if (!refusal_) refusal_ = std::move(error);
}

// An unknown field comes first: it is often a misspelling of the one that is missing.
Refusal Input::finish() {
  uint64_t bit = 1;
  for (const auto member : body_.members()) {
    if ((seen_ & bit) == 0) {
      const std::string known = known_count_ > 0 ? "Allowed: " + listed(known_, known_count_) + '.' : "It takes none.";
      return refused<Code::invalid_input, "unknownField", "Unknown or repeated field {field:q}. {allowed}">(member.key,
                                                                                                            known);
    }
    bit <<= 1;
  }
  return std::move(refusal_);
}

}  // namespace plenum
