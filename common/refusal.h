// Making a refusal. Each has a stable reason, from which a page makes its own words, and a message for programmers:
//
//   refused<Code::conflict, "frozen", "{setting} can't change once the poll has a ballot.">(setting)
//
// The arguments fill the message's gaps in order, and are sent as `params` under those names. {name:q} is a caller's
// text, which is quoted and kept short.
#pragma once

#include <algorithm>
#include <concepts>
#include <map>
#include <span>
#include <string_view>

#include "common/value.h"

namespace plenum {

template <size_t size>
struct Literal {
  constexpr Literal(const char (&text)[size]) { std::copy_n(text, size, letters); }
  constexpr operator std::string_view() const { return {letters, size - 1}; }
  char letters[size];
};

// Every reason that the program can give, with the parameters that always come with it.
using Reasons = std::map<std::string_view, std::map<std::string_view, Type>>;
const Reasons& all_reasons();

namespace detail {

// Other braces, such as those of JSON, are text.
constexpr size_t find_gap(std::string_view text) {
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '{' && text[at + 1] >= 'a' && text[at + 1] <= 'z') return at;
  }
  return std::string_view::npos;
}

constexpr size_t count_gaps(std::string_view text) {
  const size_t at = find_gap(text);
  return at == std::string_view::npos ? 0 : 1 + count_gaps(text.substr(at + 1));
}

bool list_reason(std::string_view reason, std::string_view text, std::initializer_list<Type> params);
Error fill_in(Code code, std::string_view reason, std::string_view text, std::initializer_list<Value> params);

template <Literal reason, Literal text, Type... params>
inline const bool is_listed = list_reason(reason, text, {params...});

}  // namespace detail

template <Code code, Literal reason, Literal text, typename... Params>
[[gnu::cold, gnu::noinline]] Error refused(const Params&... params) {
  static_assert(detail::count_gaps(text) == sizeof...(params), "each gap takes one argument");
  static_cast<void>(detail::is_listed<reason, text, (std::integral<Params> ? Type::integer : Type::text)...>);
  return detail::fill_in(code, reason, text, {Value(params)...});
}

// {"name", "message", "reason", "params"}, with "retryAfterMs" where waiting helps.
Value to_value(const Error& error);

}  // namespace plenum
