#include "kinds/read.h"

#include "kinds/access.h"

namespace plenum {

Value Query::shown(std::string_view node_part) const { return shown_node(item, node_part, reader); }

void serve_fields(const std::shared_ptr<Exchange>& exchange) {
  exchange->read(Value::object({{"node", exchange->id()}}), [exchange](View snapshot) {
    Value fields = Value::object({{"id", exchange->id()}});
    fields.patch(Value(snapshot["fields"]));
    exchange->reply(fields);
  });
}

}  // namespace plenum
