// A ranking, best first, counted by instant runoff and by the Schulze method.
#include "kinds/poll/forms/options.h"
#include "kinds/poll/forms/ranked/blt.h"
#include "kinds/poll/forms/ranked/outcome.h"
#include "kinds/poll/forms/ranked/runoff.h"
#include "kinds/poll/forms/ranked/schulze.h"

namespace plenum::poll {
namespace {

class RankedCounter final : public OptionCounter {
 public:
  explicit RankedCounter(const Value& poll)
      : OptionCounter(poll["options"].size()),
        runoff_(counts_.size()),
        schulze_(counts_.size()),
        counting_(counting_of(poll)),
        by_schulze_(poll["method"].text() == "schulze") {}

  void change(std::string_view content, int64_t weight) override {
    OptionCounter::change(content.substr(0, 1), weight);
    runoff_.add(content, weight);
    schulze_.add(content, weight);
  }

  void add_fields(Value& tally) override {
    OptionCounter::add_fields(tally);
    tally.add("irv", runoff_.result()).add("schulze", schulze_.result());
    if (tally["voters"].integer() == 0) return;
    tally.add("winner", tally[by_schulze_ ? "schulze" : "irv"]["winner"]);
    if (counting_ == Counting::first) return;
    Value tied = by_schulze_ ? tally["schulze"]["tied"] : Value::array_of(runoff_.possible_winners());
    if (tied.size() > 1) tally.add("tied", std::move(tied));
  }

  size_t workload() const override { return runoff_.bundle_count(); }

 private:
  Runoff runoff_;
  Schulze schulze_;
  Counting counting_;
  bool by_schulze_;
};

class Ranked final : public OptionQuestion {
 public:
  explicit Ranked(const Value& poll) : OptionQuestion(poll, 1, poll["options"].size()) {}

  std::unique_ptr<Counter> counter() const override { return std::make_unique<RankedCounter>(poll_); }
  size_t workload() const override { return option_count_ * option_count_; }

  std::string spell(std::string_view content, std::string_view /*separator*/) const override {
    return OptionQuestion::spell(content, " > ");
  }
  void write_heading(Csv& csv) const override { write_option_columns(csv); }
  void write_ballot(Csv& csv, std::string_view content) const override { write_option_cells(csv, content, true); }

  Results results(const Value& tally) const override {
    Results table = OptionQuestion::results(tally);
    add_outcome(table, poll_, tally);
    return table;
  }
  std::string report(const Value& tally) const override {
    return report_outcome(poll_, tally, Question::report(tally));
  }
};

Fields tally_fields() {
  using namespace shape;
  const Shape options = list(count());
  const Field winner{"winner", count().or_null(), is::required};
  const Shape tie = object({{"round", count(), is::required},
                            {"options", options, is::required},
                            {"by", one_of({"earlierRound", "listOrder"}), is::required}});
  const Fields runoff{winner,
                      {"rounds", list(list(count())), is::required},
                      {"eliminated", options, is::required},
                      {"ties", list(tie), is::required}};
  const Fields schulze{winner, {"pairwise", list(list(count())), is::required}, {"tied", options, is::required}};
  return {{"winner", count(), 0, "`ranked`: the winner by the poll's `method`, once there is a ballot"},
          {"tied", options, 0,
           "`ranked`: the options that would each win under some order of the list, if there are several. Then "
           "`winner` is only the one that this order gives"},
          {"irv", object(runoff).named("Runoff"), 0, "`ranked`: the instant runoff"},
          {"schulze", object(schulze).named("Schulze"), 0, "`ranked`: the Schulze method"}};
}

}  // namespace

Form ranked_form() {
  return {.name = "ranked",
          .format = &choice_format(),
          .ask = ask<Ranked>,
          .settings = {{"method", shape::one_of({"irv", "schulze"}), worded, "for `ranked`", "irv"}},
          .tally = tally_fields(),
          .counting = Counting::second,
          .reads = {blt_route()}};
}

}  // namespace plenum::poll
