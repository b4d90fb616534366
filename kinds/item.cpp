#include "kinds/item.h"

namespace plenum {

void Item::change_header(const std::function<void(Header&)>& change) {
  Header changed = header();
  change(changed);
  if (const Value patch = header().fields().changes_to(changed.fields()); patch.size() > 0) set("", patch);
}

}  // namespace plenum
