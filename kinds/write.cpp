#include "kinds/write.h"

#include "kinds/kind.h"

namespace plenum {

Refusal validate_nothing(Validation& validation) {
  validation.out.null();
  return validation.input.finish();
}

void read_item_settings(Input& input, Value& fields, bool creating, const TextRules& title) {
  if (creating) input.require("title");
  set_if(fields, "title", input.text("title", title));
  set_if(fields, "newVoters", input.flag("newVoters"));
  set_if(fields, "maxVotersPerAddress", input.integer("maxVotersPerAddress", 1, most_voters_per_address));
  if (input.cleared("maxVotersPerAddress")) fields.set("maxVotersPerAddress", nullptr);
  const auto is_public = input.flag("public");
  if (creating) {
    fields.set("public", is_public.value_or(false));
  } else if (is_public) {
    input.refuse("public is fixed at creation.");
  }
}

void set_item_settings(Item& item, const Value& changes, int64_t now_ms) {
  Value all = changes;
  const Value& new_voters = changes["newVoters"];
  if (new_voters.flag()) {
    all.set("_votersBeforeMs", nullptr);
  } else if (!new_voters.is_null() && item.fields()["_votersBeforeMs"].is_null()) {
    all.set("_votersBeforeMs", now_ms);
  }
  item.set("", all);
}

Refusal apply_creation(Write& write) { return write.item.kind().create(write.item, Value(write.body), write.now_ms); }

Refusal apply_deletion(Write& write) {
  if (Item* room = write.world.find(write.item.fields()["_room"].text()))
    room->kind().losing(write.world, *room, write.item.id());
  write.item.destroy();
  return {};
}

int64_t take_key_serial(Item& item) {
  const int64_t serial = item.fields()["_lastSerial"].integer() + 1;
  item.set("", Value::object({{"_lastSerial", serial}}));
  return serial;
}

Refusal apply_rotation(Write& write) {
  if (!write.item.fields()["_room"].is_null()) {
    return refused<Code::conflict, "keyOfRoom", "An item in a room has no key of its own. Replace the room's.">();
  }
  const int64_t serial = take_key_serial(write.item);
  write.item.set("", Value::object({{"_hostSerial", serial}}));
  write.answer.object(1).text("serial").integer(serial);
  return {};
}

void finish_rotation(Finishing& finishing) {
  const KeyClaim claim{std::string(finishing.item), Role::host,
                       static_cast<uint32_t>(finishing.answer["serial"].integer())};
  finishing.answer = Value::object({{"hostKey", make_host_key(finishing.secret, claim)}});
}

}  // namespace plenum
