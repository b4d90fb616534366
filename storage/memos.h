// The answers given to writes that carried a msgId, so that a repeat gets the same answer and has no effect.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "bus/batch.h"
#include "storage/store.h"

namespace plenum {

class Memos {
 public:
  struct Earlier {
    bool same_request;
    std::string_view answer;
  };

  // Indexes the stored rows.
  explicit Memos(Store& store);
  ~Memos();

  std::optional<Earlier> find(const bus::Memo& memo) const;
  // Prefetches for `find`.
  void expect(const bus::Memo::Key& key) const;
  void remember(const bus::Memo& memo, std::string_view answer);
  // Stores the batch's memos as one row, and forgets what is past the limits. Time is Progress::elapsed_ms.
  void finish_batch(int64_t elapsed_ms);

 private:
  struct Index;
  struct Row {
    uint64_t number;
    int64_t elapsed_ms;
    size_t count;
  };

  Store& store_;
  std::unique_ptr<Index> index_;
  std::deque<Row> rows_;
  uint64_t open_number_ = 0;
  Buffer open_;
  size_t open_count_ = 0;
};

}  // namespace plenum
