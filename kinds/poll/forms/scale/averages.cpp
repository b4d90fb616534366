#include "kinds/poll/forms/scale/averages.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <regex>

#include "common/encoding.h"
#include "common/likeness.h"
#include "common/text.h"
#include "common/unicode.h"

namespace plenum::poll {
namespace {

// Larger labels are taken as names, which keeps every sum within 64 bits.
constexpr int64_t largest_worth = 1'000'000'000;
constexpr int64_t hundredths = 100;

bool rises(const std::vector<int64_t>& worths) {
  return std::ranges::adjacent_find(worths, std::greater_equal()) == worths.end();
}

bool falls(const std::vector<int64_t>& worths) {
  return std::ranges::adjacent_find(worths, std::less_equal()) == worths.end();
}

// The labels if they are rising whole numbers, and otherwise 1, 2, 3 and so on.
std::vector<int64_t> first_worths(const Value& labels) {
  std::vector<int64_t> worths;
  for (const Value& label : labels.items()) {
    const auto number = from_decimal(label.text());
    if (number && *number >= -largest_worth && *number <= largest_worth) worths.push_back(*number);
  }
  if (worths.size() == labels.size() && rises(worths)) return worths;
  worths.resize(labels.size());
  std::iota(worths.begin(), worths.end(), 1);
  return worths;
}

// With ASCII for the digits of any script, for dashes and for wide forms.
std::string plain_label(std::string_view label) {
  const std::string key = word_key(label);
  std::string plain;
  for (std::string_view rest = key; !rest.empty();) {
    const char32_t code = take_character(rest);
    const auto digit = digit_value(code);
    append_character(plain, digit ? U'0' + static_cast<char32_t>(*digit) : code);
  }
  return plain;
}

struct Stated {
  int64_t worth;
  std::string unit;  // what follows the number directly, and is not set off as a remark
};

// "7", "-0.5", "0 (never)", "5: good", "2 stars", "20%" and "Never (0)", with no other digit in the label.
std::optional<Stated> stated_in(std::string_view label) {
  static const std::regex pattern(R"((\D*\()?([-+]?)(\d{1,7})(?:\.(\d\d?))?(?:( ?[-(:=.)]\D*)|([^\d+,]\D*))?)");
  if (word_key(label) != word_key(fold_text(label))) return std::nullopt;  // as with 1½ or 10²
  const std::string plain = plain_label(label);
  std::smatch parts;
  if (!std::regex_match(plain, parts, pattern)) return std::nullopt;
  const int64_t worth = *from_decimal(parts.str(3) + (parts.str(4) + "00").substr(0, 2));
  return Stated{parts[2] == "-" ? -worth : worth, parts.str(6)};
}

// One may be the other's plural.
bool is_same_unit(std::string_view one, std::string_view other) {
  if (one.size() > other.size()) std::swap(one, other);
  return one == other || (!one.empty() && other.starts_with(one) && other.size() <= one.size() + 2);
}

std::vector<int64_t> stated_worths(const Value& labels) {
  std::vector<int64_t> worths;
  std::string unit;
  for (const Value& label : labels.items()) {
    const auto stated = stated_in(label.text());
    if (!stated || (!worths.empty() && !is_same_unit(unit, stated->unit))) return {};
    worths.push_back(stated->worth);
    unit = stated->unit;
  }
  return rises(worths) || falls(worths) ? worths : std::vector<int64_t>();
}

}  // namespace

Scale::Scale(const Value& labels, Counting counting)
    : worths_(counting == Counting::first ? first_worths(labels) : stated_worths(labels)),
      unit_(counting == Counting::first ? 1 : hundredths) {}

Value Scale::averages(std::span<const int64_t> counts) const {
  const int64_t voters = std::accumulate(counts.begin(), counts.end(), int64_t{0});
  if (worths_.empty() || voters == 0) return Value::object();
  const auto worth_at = [&](int64_t place) {
    size_t step = 0;
    while (place >= counts[step]) place -= counts[step++];
    return worths_[step];
  };
  const int64_t sum = std::inner_product(counts.begin(), counts.end(), worths_.begin(), int64_t{0});
  const int64_t middle_two = worth_at((voters - 1) / 2) + worth_at(voters / 2);
  return Value::object({{"mean", static_cast<double>(sum) / static_cast<double>(voters * unit_)},
                        {"median", static_cast<double>(middle_two) / static_cast<double>(2 * unit_)}});
}

}  // namespace plenum::poll
