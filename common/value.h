// An owned JSON-like tree, for nodes and other cold paths. Hot paths read a View and write with a Packer.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/view.h"

namespace plenum {

// Reading the wrong type or a missing part gives null, zero or empty. Objects keep their order and are searched
// from the start.
class Value {
 public:
  struct Member;
  struct Given;

  Value();
  Value(std::nullptr_t) : Value() {}
  Value(bool flag);
  template <std::integral Integer>
  Value(Integer integer) : Value(Type::integer, static_cast<int64_t>(integer)) {}
  Value(double real);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  explicit Value(View view);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  // JSON shows bytes as base64url.
  static Value bytes(std::string_view content);
  static Value array();
  static Value array(std::initializer_list<Value> items);
  static Value object();
  static Value object(std::initializer_list<Given> members);
  template <typename Range>
  static Value array_of(const Range& range) {
    Value result = array();
    for (const auto& item : range) result.push(item);
    return result;
  }

  Type type() const { return type_; }
  bool is_null() const { return type_ == Type::null; }
  bool flag() const { return type_ == Type::boolean && integer_ != 0; }
  int64_t integer() const { return type_ == Type::integer ? integer_ : 0; }
  uint64_t natural() const { return static_cast<uint64_t>(integer()); }
  double number() const;
  std::string_view text() const { return text_; }
  size_t size() const;
  const std::vector<Value>& items() const { return items_; }
  const std::vector<Member>& members() const { return members_; }
  std::vector<Member>& members() { return members_; }
  const Value& operator[](std::string_view key) const;
  const Value& at(size_t index) const;

  // `set` and `add` turn null into an object, and `push` turns it into an array.
  Value& set(std::string_view key, Value value);
  // For a key known to be new: no search.
  Value& add(std::string_view key, Value value);
  Value& push(Value item);
  void erase(std::string_view key);
  // Sets each member of `changes`, and erases those that are null.
  void patch(const Value& changes);
  // An object of those of these members that are there.
  Value only(std::initializer_list<std::string_view> keys) const;
  // The patch that turns this object into `later`.
  Value changes_to(const Value& later) const;

  bool operator==(const Value& other) const;

 private:
  Value(Type type, int64_t integer);

  Type type_ = Type::null;
  int64_t integer_ = 0;  // also a boolean, and the bits of a real
  std::string text_;
  std::vector<Value> items_;
  std::vector<Member> members_;
};

struct Value::Member {
  std::string key;
  Value value;
  bool operator==(const Member& other) const = default;
};

// A member whose value can be moved out of an initializer list.
struct Value::Given {
  std::string_view key;
  mutable Value value;
};

inline size_t Value::size() const { return items_.size() + members_.size(); }

// Roughly, the memory that `Value(view)` takes.
size_t bytes_as_value(View view);

}  // namespace plenum
