#include "storage/cap.h"

#include <sys/statvfs.h>

#include "common/log.h"
#include "common/metrics.h"

namespace plenum {
namespace {

using metrics::Metric;
using metrics::Sort;

constexpr Metric content{Sort::gauge, "content_bytes", "What the items take up in the store"};
constexpr Metric content_limit{Sort::gauge, "content_limit_bytes", "The setting storage-bytes, or 0 for no limit"};
constexpr Metric disk_free{Sort::gauge, "disk_free_bytes", "Room left on the data folder's disk"};
constexpr Metric damaged_count{Sort::gauge, "damaged_items", "Items that have been set aside"};
constexpr Metric damaged_item{Sort::gauge, "item_damaged", "1 for each of the first hundred of them", "item"};

constexpr size_t most_named_items = 100;

}  // namespace

void StorageCap::report_damage() {
  const auto before = std::exchange(damaged_, storage_.damaged_items());
  damaged_count.set(static_cast<double>(damaged_.size()));
  if (before == damaged_) return;
  size_t named = 0;
  for (const auto& [id, reason] : before) {
    if (named++ < most_named_items) damaged_item.set(0, id);
  }
  named = 0;
  for (const auto& [id, reason] : damaged_) {
    if (named++ < most_named_items) damaged_item.set(1, id);
    if (!before.contains(id)) log::error("item set aside", {{"item", id}, {"reason", reason}});
  }
}

bool StorageCap::has_changed() {
  const auto limit = static_cast<uint64_t>(settings_.storage_bytes);
  const bool full = limit > 0 && storage_.content_bytes() >= limit;
  if (std::exchange(full_, full) == full) return false;
  log::warn(full ? "the storage limit is reached" : "storage is below its limit again", {{"limitBytes", limit}});
  return true;
}

bus::Heartbeat StorageCap::status() {
  report_damage();
  content.set(static_cast<double>(storage_.content_bytes()));
  content_limit.set(static_cast<double>(settings_.storage_bytes));
  if (struct statvfs disk{}; statvfs(settings_.data.c_str(), &disk) == 0) {
    disk_free.set(static_cast<double>(disk.f_bavail * disk.f_frsize));
  }
  return {.is_full = full_};
}

}  // namespace plenum
