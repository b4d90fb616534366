#include "kinds/room/keys.h"

#include <limits>

#include "kinds/agenda.h"
#include "kinds/room/limits.h"

namespace plenum::room {
namespace {

void save_keys(Item& room, const Value& keys) {
  Value serials = Value::array();
  for (const Value& key : keys.items()) serials.push(key["serial"]);
  room.set(console_part, Value::object({{"keys", keys}}));
  room.set("", Value::object({{"_keySerials", serials}}));
}

}  // namespace

Refusal validate_issue(Validation& validation) {
  Input& input = validation.input;
  Value key = Value::object();
  input.require("role");
  set_if(key, "role", input.one_of("role", {"moderator", "relay"}));
  key.add("label",
          input.text("label", {.most_characters = limits::key_label_characters, .may_be_empty = true}).value_or(""));
  validation.out.value(key);
  return input.finish();
}

Refusal apply_issue(Write& write) {
  Value keys = write.item.node(console_part)["keys"];
  if (keys.size() >= limits::keys) {
    return refused<Code::too_large, "tooMany", "A room has at most {most} keys. Revoke one first.">(limits::keys);
  }
  Value key = Value::object({{"serial", take_key_serial(write.item)}});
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

Refusal validate_revocation(Validation& validation) {
  validation.input.require("serial");
  validation.out.integer(validation.input.integer("serial", 1, std::numeric_limits<uint32_t>::max()).value_or(0));
  return validation.input.finish();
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

}  // namespace plenum::room
