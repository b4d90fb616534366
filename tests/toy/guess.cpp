// A form from outside the product's tree, with a ballot, a setting and a count of its own: guess a whole number, and
// the tally gives the sum. Linked with the product's main, it makes build/tests/plenum_toy.
#include <map>

#include "common/encoding.h"
#include "kinds/poll/forms/form.h"

namespace toy {
namespace {

using namespace plenum;
using namespace plenum::poll;

int64_t number_in(std::string_view content) { return from_decimal(content).value_or(0); }

class Sum final : public Counter {
 public:
  void change(std::string_view content, int64_t weight) override { sum_ += number_in(content) * weight; }
  void add_fields(Value& tally) override { tally.add("sum", sum_); }

 private:
  int64_t sum_ = 0;
};

class Guess final : public Question {
 public:
  using Question::Question;

  Refusal check(std::string_view content) const override {
    const int64_t most = poll_["mostGuess"].integer();
    if (number_in(content) <= most) return {};
    return refused<Code::invalid_input, "guessTooHigh", "guess must be at most {most}.">(most);
  }
  std::unique_ptr<Counter> counter() const override { return std::make_unique<Sum>(); }
  std::string spell(std::string_view content, std::string_view /*separator*/) const override {
    return std::string(content);
  }
  Results results(const Value& tally) const override { return {"figure", {{"sum", tally["sum"].integer()}}}; }
};

Form guess_form() {
  const auto read = [](View value, std::string& content) {
    content += std::to_string(value.integer());
    return value.type() == Type::integer;
  };
  static const Format format{
      {"guess", shape::integer(0, 1000)}, read, [](std::string_view content) { return Value(number_in(content)); }};
  return {.name = "guess",
          .format = &format,
          .ask = ask<Guess>,
          .settings = {{"mostGuess", shape::integer(1, 1000), worded, "", 10}},
          .tally = {{"sum", shape::count()}},
          .has_options = false};
}

const bool is_added = add_form(guess_form);

}  // namespace
}  // namespace toy
