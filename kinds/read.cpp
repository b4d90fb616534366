#include "kinds/read.h"

#include "kinds/access.h"

namespace plenum {

Value Query::shown(std::string_view node_part) const { return shown_node(item, node_part, reader); }

Value code_lookup(std::string_view code) {
  return Value::object({{"node", home_id}, {"query", code_query}, {"code", code}});
}

void serve_fields(const ExchangePointer& exchange) {
  exchange->read(Value::object({{"node", exchange->id()}}), [exchange](View snapshot) {
    Value fields = Value::object({{"id", exchange->id()}});
    fields.patch(Value(snapshot["fields"]));
    exchange->reply(fields);
  });
}

void reply_with_read(const ExchangePointer& exchange, const Value& request) {
  exchange->read(request, [exchange](View answer) { exchange->reply(Value(answer)); });
}

}  // namespace plenum
