// The count of a poll's current ballots, for the tabulator and for `plenum verify`.
#pragma once

#include <optional>
#include <vector>

#include "kinds/poll/ballot.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/runoff.h"
#include "kinds/poll/schulze.h"
#include "kinds/poll/word_count.h"

namespace plenum::poll {

class Count {
 public:
  // Only the frozen settings of `poll` matter.
  explicit Count(const Value& poll);

  // The ballot must fit the poll's rules. A weight of -1 takes it back.
  void add(const Ballot& ballot, int64_t weight);
  // The fields of the tally that follow from the ballots.
  Value fields();
  // How many rankings or words `fields` may go through.
  size_t workload() const { return runoff_ ? runoff_->bundle_count() : words_.size(); }
  WordCount& words() { return words_; }

 private:
  void add_scale_fields(Value& fields) const;

  Form form_;
  bool by_schulze_;
  int64_t voters_ = 0;
  int64_t relayed_ = 0;
  std::vector<int64_t> counts_;
  std::vector<int64_t> worths_;  // of a scale's steps
  std::optional<Runoff> runoff_;
  std::optional<Schulze> schulze_;
  WordCount words_;
};

}  // namespace plenum::poll
