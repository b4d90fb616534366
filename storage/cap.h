// What storage says of itself in a heartbeat: its size, its damaged items, and whether it has reached the operator's
// limit. Page counts differ between replicas, so storage refuses nothing by them: the gateways do.
#pragma once

#include "bus/heartbeat.h"
#include "common/settings.h"
#include "storage/storage.h"

namespace plenum {

class StorageCap {
 public:
  StorageCap(Storage& storage, const Settings& settings) : storage_(storage), settings_(settings) { has_changed(); }

  // Call it after a commit. True if the store has become full, or has room again.
  bool has_changed();
  // It also brings the metrics up to date.
  bus::Heartbeat status();

 private:
  void report_damage();

  Storage& storage_;
  const Settings& settings_;
  bool full_ = false;
  std::map<std::string, std::string> damaged_;
};

}  // namespace plenum
