#include "kinds/poll/forms/form.h"

#include <algorithm>

#include "kinds/poll/queries.h"
#include "kinds/poll/report.h"
#include "kinds/poll/results_file.h"

namespace plenum::poll {
namespace {

class Unknown final : public Question {
 public:
  using Question::Question;

  Refusal check(std::string_view /*content*/) const override { return unknown_form(poll_); }
  std::unique_ptr<Counter> counter() const override { return std::make_unique<Nothing>(); }
  std::string spell(std::string_view /*content*/, std::string_view /*separator*/) const override { return {}; }
  Results results(const Value& /*tally*/) const override { return {}; }

 private:
  struct Nothing final : Counter {
    void change(std::string_view /*content*/, int64_t /*weight*/) override {}
    void add_fields(Value& /*tally*/) override {}
  };
};

}  // namespace

void Question::write_heading(Csv& csv) const { csv.text(form_of(poll_).format->field.name); }

void Question::write_ballot(Csv& csv, std::string_view content) const { csv.text(spell(content, "; ")); }

void Question::serve_results(const ExchangePointer& exchange, const SignedTally& head) const {
  send_results(exchange, head, results_csv(head, results(head.tally)));
}

std::string Question::report(const Value& tally) const {
  std::string rows;
  for (const Results::Row& row : results(tally).rows) rows += report_row(row.count, row.label);
  return rows;
}

const Form& form_of(const Value& poll) {
  static const Form unknown{.ask = ask<Unknown>, .has_options = false};
  const auto found = std::ranges::find(all_forms(), poll["kind"].text(), &Form::name);
  return found == all_forms().end() ? unknown : *found;
}

Error unknown_form(const Value& poll) {
  return refused<Code::conflict, "unknownForm", "This release knows no poll whose kind is {kind:q}. Use a newer one.">(
      poll["kind"].text());
}

}  // namespace plenum::poll
