// The count of a poll's current ballots, for the tabulator and for `plenum verify`.
#pragma once

#include "kinds/poll/ballot.h"

namespace plenum::poll {

class Count {
 public:
  // `poll` must outlive it. Only its frozen settings matter.
  explicit Count(const Value& poll)
      : format_(form_of(poll).format), question_(question_of(poll)), counter_(question_->counter()) {}

  Refusal check(const Ballot& ballot) const { return ballot.check(format_, *question_); }
  // It must have passed `check`.
  void add(const Ballot& ballot) { change(ballot, 1); }
  void take_back(const Ballot& ballot) { change(ballot, -1); }

  // The fields of the tally that follow from the ballots.
  Value fields() {
    Value fields = Value::object({{"voters", voters_}, {"counts", Value::array()}, {"relayed", relayed_}});
    counter_->add_fields(fields);
    return fields;
  }
  size_t workload() const { return counter_->workload(); }
  Counter& counter() { return *counter_; }

 private:
  // `voters` counts people, and a counter weights. Each person's weight is 1.
  void change(const Ballot& ballot, int64_t people) {
    voters_ += people;
    if (ballot.relayed) relayed_ += people;
    counter_->change(ballot.content, people);
  }

  const Format* format_;
  std::unique_ptr<Question> question_;
  std::unique_ptr<Counter> counter_;
  int64_t voters_ = 0;
  int64_t relayed_ = 0;
};

}  // namespace plenum::poll
