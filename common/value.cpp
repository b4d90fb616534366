#include "common/value.h"

#include <algorithm>
#include <bit>

namespace plenum {
namespace {

const Value null_value;
// Room for this many saves growing one by one.
constexpr size_t usual_members = 4;

}  // namespace

Value::Value() = default;
Value::Value(Type type, int64_t integer) : type_(type), integer_(integer) {}
Value::Value(bool flag) : Value(Type::boolean, flag ? 1 : 0) {}
Value::Value(double real) : Value(Type::real, std::bit_cast<int64_t>(real)) {}
Value::Value(std::string text) : type_(Type::text), text_(std::move(text)) {}
Value::Value(std::string_view text) : type_(Type::text), text_(text) {}
Value::Value(const char* text) : type_(Type::text), text_(text) {}
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

Value::Value(View view) : type_(view.type()), integer_(view.flag() ? 1 : view.integer()), text_(view.text()) {
  if (type_ == Type::real) integer_ = std::bit_cast<int64_t>(view.number());
  if (type_ == Type::array) items_.reserve(view.size());
  if (type_ == Type::object) members_.reserve(view.size());
  for (const View item : view.items()) items_.emplace_back(item);
  for (const auto member : view.members()) members_.push_back({std::string(member.key), Value(member.value)});
}

Value Value::bytes(std::string_view content) {
  Value result(content);
  result.type_ = Type::bytes;
  return result;
}

Value Value::array() { return {Type::array, 0}; }

Value Value::array(std::initializer_list<Value> items) {
  Value result = array();
  result.items_ = items;
  return result;
}

Value Value::object() { return {Type::object, 0}; }

Value Value::object(std::initializer_list<Given> members) {
  Value result = object();
  result.members_.reserve(std::max(members.size(), usual_members));
  for (const Given& member : members) result.add(member.key, std::move(member.value));
  return result;
}

double Value::number() const {
  return type_ == Type::real ? std::bit_cast<double>(integer_) : static_cast<double>(integer());
}

const Value& Value::operator[](std::string_view key) const {
  for (const Member& member : members_) {
    if (member.key == key) return member.value;
  }
  return null_value;
}

const Value& Value::at(size_t index) const { return index < items_.size() ? items_[index] : null_value; }

Value& Value::set(std::string_view key, Value value) {
  for (Member& member : members_) {
    if (member.key != key) continue;
    member.value = std::move(value);
    return *this;
  }
  return add(key, std::move(value));
}

Value& Value::add(std::string_view key, Value value) {
  type_ = Type::object;
  if (members_.empty()) members_.reserve(usual_members);
  members_.push_back({std::string(key), std::move(value)});
  return *this;
}

Value& Value::push(Value item) {
  type_ = Type::array;
  items_.push_back(std::move(item));
  return *this;
}

void Value::erase(std::string_view key) {
  std::erase_if(members_, [&](const Member& member) { return member.key == key; });
}

void Value::patch(const Value& changes) {
  type_ = Type::object;
  for (const Member& change : changes.members_) {
    if (change.value.is_null()) {
      erase(change.key);
    } else {
      set(change.key, change.value);
    }
  }
}

Value Value::only(std::initializer_list<std::string_view> keys) const {
  Value picked = object();
  for (const std::string_view key : keys) {
    if (const Value& value = (*this)[key]; !value.is_null()) picked.add(key, value);
  }
  return picked;
}

Value Value::changes_to(const Value& later) const {
  Value changes = object();
  for (const Member& member : later.members_) {
    if (!((*this)[member.key] == member.value)) changes.add(member.key, member.value);
  }
  for (const Member& member : members_) {
    if (!member.value.is_null() && &later[member.key] == &null_value) changes.add(member.key, nullptr);
  }
  return changes;
}

// Written out, because Clang 14 crashes on the defaulted form.
bool Value::operator==(const Value& other) const {
  return type_ == other.type_ && integer_ == other.integer_ && text_ == other.text_ && items_ == other.items_ &&
         members_ == other.members_;
}

size_t bytes_as_value(View view) {
  size_t bytes = 0;
  for (const Token* token = view.token(); token != view.token()->next(); ++token)
    bytes += sizeof(Value) + View(token).text().size();
  return bytes;
}

}  // namespace plenum
