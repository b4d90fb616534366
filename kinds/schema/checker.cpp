#include "kinds/schema/checker.h"

#include <algorithm>
#include <cmath>

#include "common/encoding.h"
#include "common/json.h"
#include "common/packer.h"

namespace plenum {
namespace {

using Sort = Shape::Sort;
constexpr int64_t unbounded = std::numeric_limits<int64_t>::max();

void add_to_list(std::string& list, std::string_view name) { list.append(list.empty() ? "" : ", ").append(name); }

Error not_one_of(std::string_view field, const std::vector<std::string_view>& choices) {
  std::string list;
  for (const std::string_view choice : choices) add_to_list(list, choice);
  return refused<Code::invalid_input, "notOneOf", "{field} must be one of: {allowed}.">(field, list);
}

Error misfit(const Shape& shape, std::string_view field) {
  if (shape.misfit != nullptr) return shape.misfit();
  const auto must_be = [&](std::string_view what) {
    return refused<Code::invalid_input, "wrongType", "{field} must be {expected}.">(field, what);
  };
  switch (shape.sort) {
    case Sort::flag:
      return must_be("true or false");
    case Sort::integer:
      if (shape.most == unbounded) return must_be("a whole number, " + std::to_string(shape.least) + " or more");
      return refused<Code::invalid_input, "outOfRange", "{field} must be a whole number from {least} to {most}.">(
          field, shape.least, shape.most);
    case Sort::number:
      return refused<Code::invalid_input, "numberOutOfRange", "{field} must be a number from {least} to {most}.">(
          field, shape.least, shape.most);
    case Sort::choice:
      return not_one_of(field, shape.choices);
    case Sort::list:
      if (shape.most == unbounded) return must_be("a list");
      if (shape.least == 0) return must_be("a list of at most " + std::to_string(shape.most) + " entries");
      return refused<Code::invalid_input, "listLength", "{field} must be a list of {least} to {most} entries.">(
          field, shape.least, shape.most);
    case Sort::object:
      return must_be("a JSON object");
    default:
      return must_be("text");
  }
}

Refusal find_unknown(const Shape& shape, View object, const std::string& prefix) {
  for (const auto member : object.members()) {
    if (find_field(shape.fields, member.key) != nullptr && object[member.key].token() == member.value.token()) continue;
    std::string allowed;
    for (const Field& field : shape.fields) {
      if (!field.has(is::fixed)) add_to_list(allowed, field.name);
    }
    return refused<Code::invalid_input, "unknownField", "Unknown or repeated field {field:q}. Allowed: {allowed}.">(
        prefix + shortened(member.key), allowed.empty() ? "none" : allowed);
  }
  return {};
}

Refusal find_repeat(View list, std::string_view field) {
  std::vector<Value> seen;
  for (const View entry : list.items()) {
    if (std::ranges::count(seen, Value(entry)) > 0) {
      return refused<Code::invalid_input, "listedTwice", "{field} has {entry} twice. Each entry may appear once.">(
          field, entry.type() == Type::text ? std::string(entry.text()) : to_json(entry));
    }
    seen.emplace_back(entry);
  }
  return {};
}

bool is_clean(std::string_view text, const TextRules& rules) {
  return !text.empty() && text.size() <= rules.most_characters && text.front() != ' ' && text.back() != ' ' &&
         std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

}  // namespace

// Where a value is in the body. It is put in words only when that is needed.
struct Checker::Place {
  std::string words() const {
    if (parent == nullptr) return "The body";
    if (field.empty()) return parent->words() + '[' + std::to_string(index) + ']';
    return parent->parent == nullptr ? std::string(field) : parent->words().append(1, '.').append(field);
  }

  const Place* parent = nullptr;
  std::string_view field;
  size_t index = 0;
};

Result<View> Checker::check(const Shape& shape, View body) {
  tokens_.clear();
  cleaned_.clear();
  if (Refusal refusal = take(shape, body, {})) return std::move(*refusal);
  return View(tokens_.data());
}

Refusal Checker::take(const Shape& shape, View value, const Place& place) {
  const size_t start = tokens_.size();
  switch (shape.sort) {
    case Sort::object:
      if (Refusal refusal = take_object(shape, value, place)) return refusal;
      break;
    case Sort::list:
      if (Refusal refusal = take_list(shape, value, place)) return refusal;
      break;
    case Sort::integer:
    case Sort::number:
      return take_number(shape, value, place);
    case Sort::string:
    case Sort::text:
    case Sort::choice:
      return take_text(shape, value, place);
    case Sort::either:
      return take_either(shape, value, place);
    default:
      if (shape.sort == Sort::flag && value.type() != Type::boolean) return misfit(shape, place.words());
      tokens_.insert(tokens_.end(), value.token(), value.token()->next());
  }
  return shape.rule != nullptr ? shape.rule(View(&tokens_[start]), value) : Refusal();
}

Refusal Checker::take_number(const Shape& shape, View value, const Place& place) {
  Token token = *value.token();
  const double real = value.number();
  if (shape.sort == Sort::integer && token.type == Type::real && real == std::floor(real) && std::abs(real) < 0x1p53) {
    token.integer = static_cast<int64_t>(real);  // some clients write 2 as 2.0
    token.type = Type::integer;
  }
  const bool fits = token.type == Type::integer
                        ? token.integer >= shape.least && token.integer <= shape.most
                        : token.type == Type::real && shape.sort == Sort::number &&
                              real >= static_cast<double>(shape.least) && real <= static_cast<double>(shape.most);
  if (!fits) return misfit(shape, place.words());
  tokens_.push_back(token);
  return {};
}

Refusal Checker::take_text(const Shape& shape, View value, const Place& place) {
  std::string_view text = value.text();
  const bool is_text = value.type() == Type::text || shape.tidy != nullptr;  // which has better words for it
  if (!is_text || (shape.sort == Sort::choice && std::ranges::count(shape.choices, text) == 0)) {
    return misfit(shape, place.words());
  }
  if (shape.tidy != nullptr || (shape.sort == Sort::text && !is_clean(text, shape.rules))) {
    auto clean = shape.tidy != nullptr ? shape.tidy(text, place.words()) : clean_text(text, shape.rules, place.words());
    if (!clean) return clean.error();
    text = cleaned_.emplace_back(std::move(*clean));
  }
  add_text(text);
  return {};
}

Refusal Checker::take_list(const Shape& shape, View list, const Place& place) {
  const auto size = static_cast<int64_t>(list.size());
  if (list.type() != Type::array || size < shape.least || size > shape.most) return misfit(shape, place.words());
  const size_t start = tokens_.size();
  tokens_.emplace_back().type = Type::array;
  Place inner{&place};
  for (const View entry : list.items()) {
    if (Refusal refusal = take(shape.parts.front(), entry, inner)) return refusal;
    ++inner.index;
  }
  close(start, list.size());
  if (!shape.is_distinct) return {};
  if (shape.parts.front().sort == Sort::integer) {
    std::ranges::sort(std::span(tokens_).subspan(start + 1), {}, &Token::integer);
  }
  return find_repeat(View(&tokens_[start]), place.words());
}

// An unknown field is named first: it is often a misspelling of the one that is missing.
Refusal Checker::take_object(const Shape& shape, View object, const Place& place) {
  if (object.type() != Type::object && !object.is_null()) return misfit(shape, place.words());
  const auto unknown = [&] { return find_unknown(shape, object, place.parent != nullptr ? place.words() + '.' : ""); };
  const auto fail = [&](Error error) { return unknown().value_or(std::move(error)); };
  const size_t start = tokens_.size();
  tokens_.emplace_back().type = Type::object;
  size_t unmatched = object.size();
  size_t kept = 0;
  for (const Field& field : shape.fields) {
    const View value = unmatched > 0 ? object[field.name] : View();
    unmatched -= value.present() ? 1 : 0;
    const bool is_given = !value.is_null() || (value.present() && field.has(is::clearable | is::required));
    if (!is_given && !field.has(is::required) && (field.has(is::implied) || field.initial.is_null())) continue;
    const Place inner{&place, field.name};
    if (field.has(is::fixed)) {
      return fail(refused<Code::invalid_input, "fixedAtCreation", "{field} is fixed at creation.">(field.name));
    }
    if (!is_given && field.has(is::required)) {
      return fail(refused<Code::invalid_input, "required", "{field} is required. {rule}">(
          inner.words(), misfit(field.shape, "It").message));
    }
    ++kept;
    add_text(field.name);
    if (!is_given || (value.is_null() && field.has(is::clearable))) {
      add_initial(is_given ? Value() : field.initial);
    } else if (Refusal refusal = take(field.shape, value, inner)) {
      return fail(std::move(*refusal));
    }
  }
  close(start, kept);
  return unmatched > 0 ? unknown() : Refusal();
}

Refusal Checker::take_either(const Shape& shape, View value, const Place& place) {
  const Shape& first = shape.parts.front();
  if (first.sort != Sort::object) {
    const auto passes = [&](const Shape& part) { return !take(part, value, place); };
    return std::ranges::any_of(shape.parts, passes) ? Refusal() : misfit(first, place.words());
  }
  const std::string_view tag = first.fields.front().name;
  std::vector<std::string_view> choices;
  for (const Shape& part : shape.parts) {
    choices.push_back(part.fields.front().shape.choices.front());
    if (value[tag].text() == choices.back()) return take(part, value, place);
  }
  return not_one_of(tag, choices);
}

void Checker::add_text(std::string_view text) {
  Token& token = tokens_.emplace_back();
  token.type = Type::text;
  token.data = text.data();
  token.size = static_cast<uint32_t>(text.size());
}

// Null, a flag, a whole number or a text.
void Checker::add_initial(const Value& value) {
  if (value.type() == Type::text) return add_text(cleaned_.emplace_back(value.text()));
  Token& token = tokens_.emplace_back();
  token.type = value.type();
  token.integer = value.flag() ? 1 : value.integer();
}

void Checker::close(size_t container, size_t size) {
  tokens_[container].size = static_cast<uint32_t>(size);
  tokens_[container].integer = static_cast<int64_t>(tokens_.size() - container - 1);
}

Result<Value> check_parameters(const Shape& shape, std::span<const std::pair<std::string, std::string>> given) {
  Value typed = Value::object();
  if (shape.fields.empty()) return typed;
  for (const Field& field : shape.fields) {
    Value value;
    for (const auto& [name, text] : given) {
      if (name != field.name || text.empty()) continue;
      if (field.shape.sort == Sort::list) {
        value.push(text);
      } else if (value.is_null()) {
        const auto number = field.shape.sort == Sort::integer ? from_decimal(text) : std::nullopt;
        value = number ? Value(*number) : Value(text);
      }
    }
    if (!value.is_null()) typed.add(field.name, std::move(value));
  }
  Checker checker;
  const Packed packed(typed);
  const auto checked = checker.check(shape, packed);
  if (!checked) return checked.error();
  return Value(*checked);
}

}  // namespace plenum
