#include "cli/quantities.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <span>

#include "common/encoding.h"
#include "common/text.h"

namespace plenum {
namespace {

struct Unit {
  std::string_view name;
  int64_t worth;
};

constexpr int64_t day_seconds = 24 * 60 * 60;
constexpr Unit size_units[] = {{"", 1},           {"b", 1},           {"kb", 1LL << 10}, {"kib", 1LL << 10},
                               {"mb", 1LL << 20}, {"mib", 1LL << 20}, {"gb", 1LL << 30}, {"gib", 1LL << 30},
                               {"tb", 1LL << 40}, {"tib", 1LL << 40}};
constexpr Unit time_units[] = {{"s", 1}, {"m", 60}, {"h", 60 * 60}, {"d", day_seconds}};

std::string lower_case(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

std::optional<int64_t> parse_quantity(std::string_view text, std::span<const Unit> units, int64_t most) {
  text = trim_spaces(text);
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto number = from_decimal(text.substr(0, digits));
  for (const Unit& unit : units) {
    if (number && unit.name == trim_spaces(text.substr(digits)) && *number <= most / unit.worth) {
      return *number * unit.worth;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<int64_t> parse_size(std::string_view text) {
  return parse_quantity(lower_case(text), size_units, 1LL << 50);
}

// The case of a unit matters here: "6M" might mean months.
std::optional<int64_t> parse_duration(std::string_view text) {
  return lower_case(text) == "off" || text == "0" ? 0 : parse_quantity(text, time_units, 100 * 365 * day_seconds);
}

std::optional<Rate> parse_rate(std::string_view text) {
  constexpr int64_t most_count = 100'000'000;
  if (lower_case(text) == "off") return Rate();
  const size_t slash = text.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const auto count = from_decimal(trim_spaces(text.substr(0, slash)));
  const std::string period(trim_spaces(text.substr(slash + 1)));
  const auto seconds = parse_quantity(period.size() == 1 ? '1' + period : period, time_units, day_seconds);
  if (!count || *count < 1 || *count > most_count || seconds.value_or(0) == 0) return std::nullopt;
  return Rate{*count, *seconds};
}

std::optional<bool> parse_switch(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

}  // namespace plenum
