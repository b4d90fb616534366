// The downloads of a poll's ballots. Each holds one page of ballots in memory, and at most a bit for each of the
// others.
#pragma once

#include "kinds/poll/queries.h"

namespace plenum::poll {

// One format of a file of ballots.
class BallotFile {
 public:
  virtual ~BallotFile() = default;
  virtual void add(LogIndex index, const Ballot& ballot) = 0;
  virtual void finish() {}
  // What has been written since the last call.
  virtual std::string take() {
    std::string written(out_.view());
    out_.clear();
    return written;
  }

 protected:
  Buffer out_;
};

// Of a download that has begun.
void write_current_ballots(const ExchangePointer& exchange, std::unique_ptr<BallotFile> file, const SignedTally& head);
std::vector<ReadRoute> export_routes();

}  // namespace plenum::poll
