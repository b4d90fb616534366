// One choice. As a quiz, any of the correct options is right.
#include <algorithm>

#include "kinds/poll/forms/options.h"

namespace plenum::poll {
namespace {

class Single final : public OptionQuestion {
 public:
  using OptionQuestion::OptionQuestion;

  Refusal check_correct() const override { return check_correct_options(); }
  bool is_right(std::string_view content) const override {
    return std::ranges::count(poll_["correct"].items(), option_in(content.front()), &Value::natural) > 0;
  }
};

}  // namespace

Form single_form() { return {.name = "single", .format = &choice_format(), .ask = ask<Single>, .can_be_quiz = true}; }

}  // namespace plenum::poll
