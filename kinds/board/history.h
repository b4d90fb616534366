// Where posts stood when readers took a first page, so that their later pages come from the same order.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "kinds/board/sorts.h"

namespace plenum::board {

// It keeps a post's standing only at its first change after a mark, so it costs nothing until someone turns pages.
class History {
 public:
  History();

  // The present, which it remembers until `limits::remembered_standings` more have been kept.
  Moment mark() { return newest_mark_ = end(); }
  bool remembers(Moment moment) const { return oldest_ <= moment && moment <= newest_mark_; }
  // Call it whenever a post's standing changes.
  void note(PostNumber post, const Standing& before);

  // These take a moment that it remembers.
  bool changed_since(Moment moment, PostNumber post) const { return post < noted_.size() && noted_[post] > moment; }
  // Visits each post that has changed since, once, with the standing that it had then.
  void visit_changed(Moment moment, const std::function<void(PostNumber, const Standing&)>& visit) const;

 private:
  struct Change {
    Standing before;
    Moment last_noted = 0;
    PostNumber post = the_board;
  };

  Moment end() const { return oldest_ + changes_.size(); }

  std::deque<Change> changes_;
  Moment oldest_;  // just before the first of `changes_`
  Moment newest_mark_ = 0;
  std::vector<Moment> noted_;  // by post: just after its newest change in `changes_`
};

}  // namespace plenum::board
