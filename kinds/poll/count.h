// The count of a poll's current ballots, for the tabulator and for `plenum verify`.
#pragma once

#include <optional>
#include <vector>

#include "kinds/poll/ballot.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/runoff.h"
#include "kinds/poll/scale.h"
#include "kinds/poll/schulze.h"
#include "kinds/poll/word_count.h"

namespace plenum::poll {

class Count {
 public:
  // Only the frozen settings of `poll` matter.
  explicit Count(const Value& poll);

  bool can_count(const Ballot& ballot) const;
  // It must be able to. A weight of -1 takes it back.
  void add(const Ballot& ballot, int64_t weight);
  // The fields of the tally that follow from the ballots.
  Value fields();
  // How many rankings or words `fields` may go through.
  size_t workload() const { return runoff_ ? runoff_->bundle_count() : words_.size(); }
  WordCount& words() { return words_; }

 private:
  void add_ranked_fields(Value& fields);

  Rules rules_;
  bool by_schulze_;
  int64_t voters_ = 0;
  int64_t relayed_ = 0;
  std::vector<int64_t> counts_;
  std::optional<Scale> scale_;
  std::optional<Runoff> runoff_;
  std::optional<Schulze> schulze_;
  WordCount words_;
};

// The options that would win a ranked poll under some order of its list, if there are several.
Value tied_winners(const Value& poll, const Value& tally);
// The rounds of a runoff that have a contest. After a tie between the last two it goes on to a round of one, whose
// count would pass for a landslide.
size_t contested_rounds(const Value& poll, const Value& tally);

}  // namespace plenum::poll
