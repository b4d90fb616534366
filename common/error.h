// Refusals, which are returned values. I/O failures throw, and broken invariants abort.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace plenum {

// The numbers are stored and sent on the bus: add at the end.
enum class Code : uint8_t {
  invalid_input,
  unauthorized,
  forbidden,
  not_found,
  closed,
  conflict,
  gone,
  too_large,
  rate_limited,
  cooldown,
  unavailable,
  timeout,
};

class Value;

// Made by `refused` in common/refusal.h.
struct Error {
  Error() = default;
  Error(Code code, std::string message, std::shared_ptr<const Value> cause)
      : code(code), message(std::move(message)), cause(std::move(cause)) {}

  Error retry_after(int64_t wait_ms) && {
    retry_after_ms = wait_ms;
    return std::move(*this);
  }

  Code code = Code::invalid_input;
  std::string message;  // what was wrong, and what is allowed
  int64_t retry_after_ms = 0;
  std::shared_ptr<const Value> cause;  // {"reason", "params"}
};

// What is wrong with a file that a command reads. No client is sent it, so it needs no reason.
inline Error bad_file(std::string message) { return {Code::invalid_input, std::move(message), nullptr}; }

// Empty when the request is accepted.
using Refusal = std::optional<Error>;

size_t code_count();
std::string_view name_of(Code code);
int http_status_of(Code code);

// A caller's text for an error, cut off if it is long.
std::string shortened(std::string_view text);
std::string in_quotes(std::string_view text);

template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

[[noreturn]] void broken_invariant(const char* what);

// Checked in release builds too.
inline void ensure(bool holds, const char* what) {
  if (!holds) broken_invariant(what);
}

// Throws std::system_error for errno.
[[noreturn]] void throw_errno(const std::string& what);

}  // namespace plenum
