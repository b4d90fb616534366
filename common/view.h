// Reading JSON and msgpack without a tree: a Document is a flat list of tokens, and a View points at one of them.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "common/buffer.h"
#include "common/error.h"

namespace plenum {

enum class Type : uint8_t { null, boolean, integer, real, text, bytes, array, object };

struct Token {
  union {
    int64_t integer = 0;  // also a boolean, and for a container the number of tokens inside it
    double real;
    const char* data;
  };
  uint32_t size = 0;  // bytes, items or members
  Type type = Type::null;

  const Token* next() const { return this + 1 + (type >= Type::array ? integer : 0); }
};

// Valid until its Document parses again. Reading the wrong type or a missing part gives null, zero or empty.
class View {
 public:
  View() : token_(&absent) {}
  explicit View(const Token* token) : token_(token) {}

  const Token* token() const { return token_; }
  Type type() const { return token_->type; }
  bool is_null() const { return type() == Type::null; }
  // False for a missing part, true for an explicit null.
  bool present() const { return token_ != &absent; }

  bool flag() const { return type() == Type::boolean && token_->integer != 0; }
  int64_t integer() const { return type() == Type::integer ? token_->integer : 0; }
  uint64_t natural() const { return static_cast<uint64_t>(integer()); }
  double number() const { return type() == Type::real ? token_->real : static_cast<double>(integer()); }
  // The content of text or bytes.
  std::string_view text() const {
    return type() == Type::text || type() == Type::bytes ? std::string_view(token_->data, token_->size)
                                                         : std::string_view();
  }
  size_t size() const { return type() >= Type::array ? token_->size : 0; }

  struct Member;
  template <typename Element>
  class Range;
  Range<View> items() const;
  Range<Member> members() const;

  // Both walk from the start.
  View operator[](std::string_view key) const;
  View at(size_t index) const;

 private:
  static const Token absent;
  const Token* token_;
};

inline constexpr Token View::absent{};

struct View::Member {
  explicit Member(const Token* token) : key(token->data, token->size), value(token + 1) {}
  std::string_view key;
  View value;
};

// Its own iterator. `take` reads a fixed record in order.
template <typename Element>
class View::Range {
 public:
  Range(const Token* at, const Token* end) : at_(at), end_(end) {}
  Range begin() const { return *this; }
  Range end() const { return {end_, end_}; }
  bool operator==(const Range& other) const { return at_ == other.at_; }
  Element operator*() const { return Element(at_); }
  Range& operator++() {
    at_ = (std::is_same_v<Element, Member> ? at_ + 1 : at_)->next();
    return *this;
  }
  bool empty() const { return at_ == end_; }
  View take() {
    if (empty()) return {};
    return View(std::exchange(at_, at_->next()));
  }

 private:
  const Token* at_;
  const Token* end_;
};

inline View::Range<View> View::items() const {
  return {token_ + 1, type() == Type::array ? token_->next() : token_ + 1};
}

inline View::Range<View::Member> View::members() const {
  return {token_ + 1, type() == Type::object ? token_->next() : token_ + 1};
}

inline View View::operator[](std::string_view key) const {
  for (const Member member : members()) {
    if (member.key == key) return member.value;
  }
  return {};
}

inline View View::at(size_t index) const {
  auto rest = items();
  for (; index > 0 && !rest.empty(); --index) ++rest;
  return rest.take();
}

// Reuse one for many parses. Views of msgpack point into the input, which must outlive them.
class Document {
 public:
  Document();
  Document(Document&& other) noexcept;
  Document& operator=(Document&& other) noexcept;
  ~Document();

  // Skips a byte-order mark.
  Result<View> parse_json(std::string_view text);
  Result<View> parse_msgpack(std::string_view bytes);
  // For msgpack that Plenum wrote itself. Throws if it is damaged.
  View unpack(std::string_view bytes);
  // The same for values laid end to end, which are returned as an array.
  View unpack_sequence(std::string_view bytes);

 private:
  struct JsonParser;
  bool append_msgpack(std::string_view bytes, size_t& offset);

  Buffer tokens_;
  std::unique_ptr<JsonParser> json_;
};

}  // namespace plenum
