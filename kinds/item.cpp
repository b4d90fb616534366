#include "kinds/item.h"

#include "common/limits.h"
#include "common/packer.h"

namespace plenum {

Value log_page(const Item& item, LogIndex from, LogIndex until) {
  Packer entries;
  LogIndex next = from;
  item.scan_log(from, [&](const LogEntry& entry) {
    if (entry.index >= until) return false;
    entries.packed(entry.packed);
    if (entry.replaces) {
      entries.packed(item.entry(*entry.replaces).packed);
    } else {
      entries.null();
    }
    next = entry.index + 1;
    return entries.size() < limits::page_bytes;
  });
  Value page = Value::object({{"from", from}, {"next", next}, {"size", item.log_size()}});
  page.add("entries", Value::bytes(entries.view()));
  return page;
}

}  // namespace plenum
