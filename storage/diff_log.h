// The numbered diffs, kept up to a size and an age.
#pragma once

#include <functional>
#include <span>

#include "bus/news.h"
#include "storage/progress.h"

namespace plenum {

class DiffLog {
 public:
  struct Bounds {
    int64_t bytes;
    int64_t age_ms;
  };

  DiffLog(Store& store, Progress& progress, Bounds bounds) : store_(store), progress_(progress), bounds_(bounds) {}

  // Gives the changes of `count` items the next number, and returns the diff.
  std::string append(int64_t time_ms, size_t count, std::string_view item_changes);
  // Takes these items' changes out of every diff. The diffs keep their numbers.
  void blank(std::span<const std::string> items);
  void trim(int64_t now_ms);

  bool reaches_back_to(Seq since) const { return since >= progress_.diffs_after && since <= progress_.seq; }
  // Visits the diffs after `since` until about `most_bytes` have been read. Returns the seq that it got to.
  Seq scan(Seq since, size_t most_bytes, const std::function<void(const bus::Diff&)>& visit) const;

 private:
  Store& store_;
  Progress& progress_;
  Bounds bounds_;
  mutable Document document_;
};

}  // namespace plenum
