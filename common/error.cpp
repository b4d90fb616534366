#include "common/error.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/log.h"

namespace plenum {
namespace {

struct Row {
  std::string_view name;
  int http_status;
};

constexpr std::array<Row, 12> rows{{
    {"InvalidInput", 400},
    {"Unauthorized", 401},
    {"Forbidden", 403},
    {"NotFound", 404},
    {"Closed", 409},
    {"Conflict", 409},
    {"Gone", 410},
    {"TooLarge", 413},
    {"RateLimited", 429},
    {"Cooldown", 429},
    {"Unavailable", 503},
    {"Timeout", 504},
}};

}  // namespace

size_t code_count() { return rows.size(); }

std::string_view name_of(Code code) { return rows.at(static_cast<size_t>(code)).name; }

int http_status_of(Code code) { return rows.at(static_cast<size_t>(code)).http_status; }

std::string shortened(std::string_view text) {
  constexpr size_t most_bytes = 60;
  if (text.size() <= most_bytes) return std::string(text);
  size_t end = most_bytes;
  while (end > 0 && (static_cast<uint8_t>(text[end]) & 0xC0) == 0x80) --end;  // not inside a character
  return std::string(text.substr(0, end)) + "…";
}

std::string in_quotes(std::string_view text) { return '"' + shortened(text) + '"'; }

void broken_invariant(const char* what) {
  log::error("broken invariant", {{"what", what}});
  std::abort();
}

void throw_errno(const std::string& what) { throw std::system_error(errno, std::generic_category(), what); }

}  // namespace plenum
