// The numbered diffs, kept up to a size and an age.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>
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

  struct Field {
    std::string node;
    std::string name;
  };

  DiffLog(Store& store, Progress& progress, Bounds bounds)
      : store_(store), progress_(progress), bounds_(bounds), unindexed_through_(progress.seq) {}

  // Gives the changes the next number, and returns the diff.
  std::string append(int64_t time_ms, const bus::ListWriter<bus::ItemChange>& changes);
  // Takes these items' changes out of every diff, with what the home's changes say about them. The diffs keep their
  // numbers.
  void blank(std::span<const std::string> items);
  // Takes these fields out of every diff.
  void forget(std::span<const Field> fields);
  void trim(int64_t now_ms);

  bool reaches_back_to(Seq since) const { return since >= progress_.diffs_after && progress_.has_had(since); }
  // Visits the diffs after `since` until about `most_bytes` have been read. Returns the seq that it got to.
  Seq scan(Seq since, size_t most_bytes, const std::function<void(const bus::Diff&)>& visit) const;

 private:
  // A run of diffs and the items and fields of text that they name, so that a rewriting can pass over the others.
  struct Stretch {
    Seq after;
    Seq through;
    size_t bytes = 0;
    absl::flat_hash_set<uint64_t> hashes = {};
  };

  static void index(std::deque<Stretch>& stretches, const bus::Diff& diff, size_t bytes);
  bus::Diff read(std::string_view stored) const { return bus::read<bus::Diff>(document_.unpack(stored)); }
  void index_older_diffs();
  // Where one of these is named, replaces each diff with what `rewritten` makes of it, unless that is empty.
  void rewrite(const std::vector<uint64_t>& hashes, const std::function<std::string(std::string_view diff)>& rewritten);

  Store& store_;
  Progress& progress_;
  Bounds bounds_;
  Seq unindexed_through_;  // diffs from before this process get their stretches at the first rewriting
  std::deque<Stretch> stretches_;
  mutable Document document_;
};

}  // namespace plenum
