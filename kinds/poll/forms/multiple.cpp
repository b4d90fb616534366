// Several choices, in no order. As a quiz, only exactly the correct options are right.
#include <algorithm>

#include "kinds/poll/forms/options.h"
#include "kinds/poll/limits.h"

namespace plenum::poll {
namespace {

class Multiple final : public OptionQuestion {
 public:
  explicit Multiple(const Value& poll)
      : OptionQuestion(poll, poll["minChoices"].natural(), poll["maxChoices"].natural()) {}

  std::string_view canonical(std::string_view content, std::string& scratch) const override {
    std::ranges::sort(scratch.assign(content));
    return scratch;
  }

  Refusal check_correct() const override {
    if (Refusal refusal = check_correct_options()) return refusal;
    if (const size_t size = poll_["correct"].size(); size >= least_ && size <= most_) return {};
    return refused<Code::invalid_input, "nobodyRight",
                   "correct must name from minChoices to maxChoices options, or nobody could be right.">();
  }
  bool is_right(std::string_view content) const override {
    return std::ranges::equal(poll_["correct"].items(), content, {}, &Value::natural, option_in);
  }

  void write_heading(Csv& csv) const override { write_option_columns(csv); }
  void write_ballot(Csv& csv, std::string_view content) const override { write_option_cells(csv, content, false); }
};

// A `maxChoices` that allowed every option goes on doing so.
Refusal complete(Value& poll, const Value& before, const Value& given) {
  const size_t options = poll["options"].size();
  const bool allowed_all = given["maxChoices"].is_null() && before["maxChoices"].natural() == before["options"].size();
  if (allowed_all || poll["maxChoices"].is_null()) poll.set("maxChoices", options);
  const uint64_t most = poll["maxChoices"].natural();
  if (poll["minChoices"].natural() <= most && most <= options) return {};
  return refused<Code::invalid_input, "choiceLimits",
                 "minChoices must be at most maxChoices, and maxChoices at most the number of options, {options}.">(
      options);
}

}  // namespace

Form multiple_form() {
  const Shape number = shape::integer(1, most_options);
  return {.name = "multiple",
          .format = &choice_format(),
          .ask = ask<Multiple>,
          .settings = {{"minChoices", number, worded, "for `multiple`", 1},
                       {"maxChoices", number, worded, "for `multiple`; by default, the number of options"}},
          .can_be_quiz = true,
          .complete = complete};
}

}  // namespace plenum::poll
