// How many current ballots carry each word.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/poll/forms/form.h"

namespace plenum::poll {

class WordCount {
 public:
  struct Word {
    std::string text;  // as first spelled; empty until a ballot brings it
    int64_t count = 0;
    size_t order = 0;  // of first ballots
    bool withheld = false;
  };

  explicit WordCount(Counting counting) : counting_(counting) {}

  // A weight of -1 takes a ballot back.
  void add(std::string_view text, int64_t weight);
  void set_withheld(std::string_view text, bool withheld);
  // Up to `most` words that have a ballot and are not withheld: largest first, then earliest. Valid until a change.
  std::vector<const Word*> top(size_t most) const;
  size_t size() const { return words_.size(); }
  int64_t withheld_ballots() const { return withheld_ballots_; }

 private:
  Counting counting_;
  absl::flat_hash_map<std::string, Word> words_;  // by key
  size_t spelled_ = 0;
  int64_t withheld_ballots_ = 0;
};

}  // namespace plenum::poll
