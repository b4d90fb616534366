#include "storage/announcements.h"

#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {

void Announcements::add_upkeep(const KindRoute& route, const Item& item, std::string_view node, View body) {
  if (!item.header().is_open_to_view() || node != item.id()) return;
  if (route.route->method == "DELETE") return add(route.number, node, Value::object());
  Value fields = shown_node(item, "", {});
  if (route.route->need == Need::creation) return add(route.number, node, fields.set("id", node));
  std::erase_if(fields.members(), [&](const Value::Member& field) { return !body[field.key].present(); });
  if (fields.size() > 0) add(route.number, node, fields);
}

}  // namespace plenum
