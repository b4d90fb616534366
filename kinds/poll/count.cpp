#include "kinds/poll/count.h"

#include <algorithm>
#include <bitset>

#include "kinds/poll/limits.h"

namespace plenum::poll {

Count::Count(const Value& poll)
    : rules_(poll),
      by_schulze_(poll["method"].text() == "schulze"),
      counts_(poll["options"].size()),
      words_(rules_.counting) {
  if (rules_.form == Form::scale) scale_.emplace(poll["options"], rules_.counting);
  if (rules_.form == Form::ranked) {
    runoff_.emplace(counts_.size());
    schulze_.emplace(counts_.size());
  }
}

bool Count::can_count(const Ballot& ballot) const {
  if (rules_.form == Form::words) return true;
  std::bitset<UINT8_MAX + 1> named;
  return std::ranges::all_of(ballot.content, [&](char byte) {
    const bool is_new = !named[option_in(byte)];
    named[option_in(byte)] = true;
    return is_new && option_in(byte) < counts_.size();
  });
}

void Count::add(const Ballot& ballot, int64_t weight) {
  voters_ += weight;
  if (ballot.relayed) relayed_ += weight;
  if (rules_.form == Form::words) return words_.add(ballot.content, weight);
  for (const char byte : runoff_ ? ballot.content.substr(0, 1) : ballot.content) counts_[option_in(byte)] += weight;
  if (runoff_) {
    runoff_->add(ballot.content, weight);
    schulze_->add(ballot.content, weight);
  }
}

Value Count::fields() {
  Value fields = Value::object({{"voters", voters_}, {"counts", Value::array_of(counts_)}, {"relayed", relayed_}});
  if (runoff_) add_ranked_fields(fields);
  if (scale_) fields.patch(scale_->averages(counts_));
  if (rules_.form == Form::words) {
    Value top = Value::array();
    for (const auto* word : words_.top(listed_words)) {
      top.push(Value::object({{"text", word->text}, {"count", word->count}}));
    }
    fields.add("words", std::move(top)).add("withheld", words_.withheld_ballots());
  }
  return fields;
}

void Count::add_ranked_fields(Value& fields) {
  fields.add("irv", runoff_->result()).add("schulze", schulze_->result());
  if (voters_ == 0) return;
  fields.add("winner", fields[by_schulze_ ? "schulze" : "irv"]["winner"]);
  if (rules_.counting == Counting::first) return;
  Value tied = by_schulze_ ? fields["schulze"]["tied"] : Value::array_of(runoff_->possible_winners());
  if (tied.size() > 1) fields.add("tied", std::move(tied));
}

// A tally under the first rules does not say, but shows a tie between the last two.
Value tied_winners(const Value& poll, const Value& tally) {
  if (counting_of(poll) != Counting::first) return tally["tied"];
  if (poll["method"].text() == "schulze") return tally["schulze"]["tied"];
  for (const Value& tie : tally["irv"]["ties"].items()) {
    if (tie["round"].natural() + 2 == poll["options"].size() && tie["by"].text() == "listOrder") return tie["options"];
  }
  return {};
}

size_t contested_rounds(const Value& poll, const Value& tally) {
  return std::min(tally["irv"]["rounds"].size(), poll["options"].size() - 1);
}

}  // namespace plenum::poll
