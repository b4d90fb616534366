#include "kinds/poll/count.h"

#include <numeric>

#include "common/encoding.h"
#include "kinds/poll/limits.h"

namespace plenum::poll {
namespace {

// Larger labels are taken as names, which keeps every sum within 64 bits.
constexpr int64_t largest_worth = 1'000'000'000;

std::vector<int64_t> worths_of(const Value& options) {
  std::vector<int64_t> worths;
  for (const Value& label : options.items()) {
    const auto number = from_decimal(label.text());
    if (!number || *number < -largest_worth || *number > largest_worth ||
        (!worths.empty() && *number <= worths.back())) {
      worths.resize(options.size());
      std::iota(worths.begin(), worths.end(), 1);
      break;
    }
    worths.push_back(*number);
  }
  return worths;
}

}  // namespace

Count::Count(const Value& poll)
    : form_(Rules(poll).form), by_schulze_(poll["method"].text() == "schulze"), counts_(poll["options"].size()) {
  if (form_ == Form::scale) worths_ = worths_of(poll["options"]);
  if (form_ == Form::ranked) {
    runoff_.emplace(counts_.size());
    schulze_.emplace(counts_.size());
  }
}

void Count::add(const Ballot& ballot, int64_t weight) {
  voters_ += weight;
  if (ballot.relayed) relayed_ += weight;
  if (form_ == Form::words) return words_.add(ballot.content, weight);
  for (const char byte : ballot.content) ensure(option_in(byte) < counts_.size(), "a logged ballot names no option");
  for (const char byte : runoff_ ? ballot.content.substr(0, 1) : ballot.content) counts_[option_in(byte)] += weight;
  if (runoff_) {
    runoff_->add(ballot.content, weight);
    schulze_->add(ballot.content, weight);
  }
}

Value Count::fields() {
  Value fields = Value::object({{"voters", voters_}, {"counts", Value::array_of(counts_)}, {"relayed", relayed_}});
  if (form_ == Form::ranked) {
    fields.add("irv", runoff_->result()).add("schulze", schulze_->result());
    if (voters_ > 0) fields.add("winner", fields[by_schulze_ ? "schulze" : "irv"]["winner"]);
  }
  if (form_ == Form::scale && voters_ > 0) add_scale_fields(fields);
  if (form_ == Form::words) {
    Value top = Value::array();
    for (const auto* word : words_.top(listed_words)) {
      top.push(Value::object({{"text", word->text}, {"count", word->count}}));
    }
    fields.add("words", std::move(top)).add("withheld", words_.withheld_ballots());
  }
  return fields;
}

void Count::add_scale_fields(Value& fields) const {
  const auto worth_at = [&](int64_t place) {
    size_t step = 0;
    while (place >= counts_[step]) place -= counts_[step++];
    return worths_[step];
  };
  const int64_t sum = std::inner_product(counts_.begin(), counts_.end(), worths_.begin(), int64_t{0});
  fields.add("mean", static_cast<double>(sum) / static_cast<double>(voters_));
  fields.add("median", static_cast<double>(worth_at((voters_ - 1) / 2) + worth_at(voters_ / 2)) / 2);
}

}  // namespace plenum::poll
