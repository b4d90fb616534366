// Where the store stands. It is saved with every commit.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "kinds/identity.h"
#include "storage/store.h"

namespace plenum {

struct Progress {
  struct Gateway {
    uint64_t next_counter = 0;
    int64_t heard_ms = 0;  // by `elapsed_ms`
  };

  Seq seq = 0;
  Seq diffs_after = 0;  // the diff log holds every diff above this
  Seq restored_at = 0;
  int64_t diff_bytes = 0;
  int64_t time_ms = 0;                   // of the last batch
  int64_t elapsed_ms = 0;                // never falls, and a clock that steps moves it only a little
  std::array<Seq, 2> derived_through{};  // by Stage: its nodes cover every diff up to this
  std::map<uint64_t, Gateway> gateways;  // by incarnation

  void advance_to(int64_t batch_time_ms);
  // Throws on a format that this release does not know.
  static Progress load(const Store& store);
  void save(Store& store) const;
};

}  // namespace plenum
