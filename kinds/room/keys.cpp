#include "kinds/room/keys.h"

#include "kinds/agenda.h"
#include "kinds/room/limits.h"
#include "kinds/room/settings.h"
#include "kinds/routes.h"

namespace plenum::room {
namespace {

void save_keys(Item& room, const Value& keys) {
  room.set(console_part, Value::object({{"keys", keys}}));
  room.change_header([&](Header& header) {
    header.key_serials.clear();
    for (const Value& key : keys.items()) header.key_serials.push_back(key["serial"].integer());
  });
}

Refusal apply_issue(Write& write) {
  Value keys = write.item.node(console_part)["keys"];
  if (keys.size() >= limits::keys) {
    return refused<Code::too_large, "tooMany", "A room has at most {most} keys. Revoke one first.">(limits::keys);
  }
  write.item.change_header([](Header& header) { ++header.last_serial; });
  Value key = Value::object({{"serial", write.item.header().last_serial}});
  key.patch(Value(write.body));
  save_keys(write.item, keys.push(key));
  write.answer.value(key);
  return {};
}

void finish_issue(Finishing& finishing) {
  const Role role = finishing.answer["role"].text() == "moderator" ? Role::moderator : Role::relay;
  const auto serial = static_cast<uint32_t>(finishing.answer["serial"].integer());
  finishing.answer.set("key", make_host_key(finishing.secret, {std::string(finishing.item), role, serial}));
}

Refusal pack_revocation(Validation& validation) {
  validation.out.value(validation.body["serial"]);
  return {};
}

Refusal apply_revocation(Write& write) {
  const Value console = write.item.node(console_part);
  Value kept = Value::array();
  for (const Value& key : console["keys"].items()) {
    if (key["serial"].integer() != write.body.integer()) kept.push(key);
  }
  if (kept.size() == console["keys"].size()) {
    return refused<Code::not_found, "noSuchKey", "This room has no key with the serial {serial}.">(
        write.body.integer());
  }
  save_keys(write.item, kept);
  return {};
}

}  // namespace

WriteRoute key_route() {
  const Fields key = issued_key_fields();
  Shape answer = shape::object(node_of(key).fields + Fields{{"key", shape::string(), is::required}});
  return WriteRoute{"POST",
                    "/api/rooms/:id/keys",
                    "Issue a key that only moderates or only relays",
                    Need::host,
                    shape::object({key.begin() + 1, key.end()}).named("NewKey"),
                    std::move(answer),
                    on_item<apply_issue>}
      .creating()
      .finished_by(finish_issue);
}

WriteRoute revocation_route() {
  return WriteRoute{"POST",
                    "/api/rooms/:id/keys/revoke",
                    "Revoke an issued key",
                    Need::host,
                    shape::object({issued_key_fields().front()}),
                    {},
                    on_item<apply_revocation>}
      .packed_by(pack_revocation)
      .upkeep();
}

}  // namespace plenum::room
