// The operator's limit on stored content. Page counts differ between replicas, so storage refuses nothing by them: it
// says in its heartbeat that it is full, and the gateways refuse.
#pragma once

#include "common/settings.h"
#include "storage/storage.h"

namespace plenum {

class StorageCap {
 public:
  StorageCap(Storage& storage, const Settings& settings) : storage_(storage), settings_(settings) { has_changed(); }

  // Call it after a commit. True if the store has become full, or has room again.
  bool has_changed();
  // {"full"}, for a heartbeat. It also brings the metrics of size up to date.
  Value status();

 private:
  Storage& storage_;
  const Settings& settings_;
  bool full_ = false;
};

}  // namespace plenum
