#include "kinds/routes.h"

#include "kinds/agenda.h"

namespace plenum {
namespace {

Refusal apply_deletion(Write& write) {
  leave_room(write.world, write.item);
  write.item.destroy();
  return {};
}

Refusal apply_rotation(Write& write) {
  if (!write.item.header().room.empty()) {
    return refused<Code::conflict, "keyOfRoom", "An item in a room has no key of its own. Replace the room's.">();
  }
  write.item.change_header([](Header& header) { header.host_serial = ++header.last_serial; });
  write.answer.object(1).text("serial").integer(write.item.header().host_serial);
  return {};
}

void finish_rotation(Finishing& finishing) {
  const KeyClaim claim{std::string(finishing.item), Role::host,
                       static_cast<uint32_t>(finishing.answer["serial"].integer())};
  finishing.answer = Value::object({{"hostKey", make_host_key(finishing.secret, claim)}});
}

Field host_key_field() { return {"hostKey", shape::string(), is::required, "controls the item. Keep it secret"}; }

}  // namespace

Fields created_fields() {
  return {{"id", item_id(), is::required},
          host_key_field(),
          {"url", shape::string(), is::required, "the page where people take part"}};
}

Refusal apply_creation(Write& write) { return write.item.kind().create(write.item, Value(write.body), write.now_ms); }

WriteRoute creation_route(std::string_view pattern, std::string_view summary, Shape body) {
  return WriteRoute{"POST",         pattern,         summary,
                    Need::creation, std::move(body), shape::object(created_fields()).named("Created"),
                    apply_creation}
      .creating();
}

WriteRoute deletion_route(std::string_view pattern, std::string_view summary) {
  return {"DELETE", pattern, summary, Need::host, {}, {}, on_item<apply_deletion>};
}

WriteRoute key_rotation_route(std::string_view pattern) {
  return WriteRoute{"POST",
                    pattern,
                    "Replace the host key",
                    Need::host,
                    {},
                    shape::object({host_key_field()}),
                    on_item<apply_rotation>}
      .finished_by(finish_rotation)
      .upkeep();
}

}  // namespace plenum
