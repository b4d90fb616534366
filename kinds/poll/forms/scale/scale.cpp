// One step of a scale, with a mean and a median where the labels are numbers.
#include <sstream>

#include "kinds/poll/forms/options.h"
#include "kinds/poll/forms/scale/averages.h"

namespace plenum::poll {
namespace {

class ScaleCounter final : public OptionCounter {
 public:
  explicit ScaleCounter(const Value& poll)
      : OptionCounter(poll["options"].size()), scale_(poll["options"], counting_of(poll)) {}

  void add_fields(Value& tally) override {
    OptionCounter::add_fields(tally);
    tally.patch(scale_.averages(counts_));
  }

 private:
  Scale scale_;
};

class ScaleQuestion final : public OptionQuestion {
 public:
  using OptionQuestion::OptionQuestion;

  std::unique_ptr<Counter> counter() const override { return std::make_unique<ScaleCounter>(poll_); }

  // The averages are by what the labels state, even if the tally was signed under the first rules.
  Results results(const Value& tally) const override {
    Results table = OptionQuestion::results(tally);
    std::vector<int64_t> counts(table.rows.size());
    std::ranges::transform(table.rows, counts.begin(), &Results::Row::count);
    table.summary = Scale(poll_["options"], Counting::second).averages(counts);
    return table;
  }

  std::string report(const Value& tally) const override {
    std::ostringstream out;
    out << Question::report(tally);
    if (const Value averages = results(tally).summary; averages.size() > 0) {
      out << "Mean " << averages["mean"].number() << ", median " << averages["median"].number() << '\n';
    }
    return out.str();
  }
};

}  // namespace

Form scale_form() {
  constexpr std::string_view about = "`scale`, once there is a ballot, if every step has a worth";
  return {.name = "scale",
          .format = &choice_format(),
          .ask = ask<ScaleQuestion>,
          .tally = {{"mean", shape::number(), is::inexact, about}, {"median", shape::number(), is::inexact, about}},
          .counting = Counting::second};
}

}  // namespace plenum::poll
