// Where the store stands. It is saved with every commit.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "kinds/identity.h"
#include "storage/store.h"

namespace plenum {

struct Progress {
  struct Gateway {
    uint64_t next_counter = 0;
    int64_t heard_ms = 0;  // by `elapsed_ms`
  };

  // No instance makes more. So this many for each since 1970 is past the seq of any copy.
  static constexpr Seq diffs_per_ms = 100;

  Seq seq = 0;
  Seq diffs_after = 0;  // the diff log holds every diff above this
  Seq restored_at = 0;
  int64_t diff_bytes = 0;
  int64_t time_ms = 0;                     // of the last batch
  int64_t elapsed_ms = 0;                  // never falls, and a clock that steps moves it only a little
  std::array<Seq, 2> derived_through{};    // by Stage: its nodes cover every diff up to this
  std::map<uint64_t, Gateway> gateways;    // by incarnation
  std::vector<std::pair<Seq, Seq>> jumps;  // the numbers between each pair were passed over

  void advance_to(int64_t batch_time_ms);
  // Whether the store once stood at this seq, and has gone on from there.
  bool has_had(Seq earlier) const;
  // Moves `seq` past any number that another copy of this store can have reached.
  void jump(int64_t now_ms);
  // Jumps, and empties the diff log. So no client resumes, and the tabulators build every item again.
  void forget_history(Store& store, int64_t now_ms);
  // Throws on a format that this release does not know.
  static Progress load(const Store& store);
  void save(Store& store) const;
};

}  // namespace plenum
