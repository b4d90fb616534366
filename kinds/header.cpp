#include "kinds/header.h"

namespace plenum {

Header::Header(const Value& fields) {
  for (const auto& [name, value] : fields.members()) {
    const std::string_view field = name;
    if (field == "_room") room = value.text();
    if (field == "damaged") damage = value.text();
    if (field == "_hostSerial") host_serial = value.integer();
    if (field == "_lastSerial") last_serial = value.integer();
    if (field == "_votersBeforeMs") voters_before_ms = value.integer();
    if (field == "_hidden") is_hidden = value.flag();
    if (field == "replaced") is_replaced = value.flag();
    if (field == "public") is_public = value.flag();
    if (field == "maxVotersPerAddress") voters_per_address = value.integer();
  }
  for (const Value& serial : fields["_keySerials"].items()) key_serials.push_back(serial.integer());
}

Value Header::fields() const {
  Value fields = Value::object();
  if (!room.empty()) fields.add("_room", room);
  if (is_damaged()) fields.add("damaged", damage);
  if (host_serial != 0) fields.add("_hostSerial", host_serial);
  if (last_serial != 0) fields.add("_lastSerial", last_serial);
  if (!key_serials.empty()) fields.add("_keySerials", Value::array_of(key_serials));
  if (voters_before_ms) fields.add("_votersBeforeMs", *voters_before_ms);
  if (is_hidden) fields.add("_hidden", true);
  if (is_replaced) fields.add("replaced", true);
  return fields;
}

bool Header::changes_hiding(View patch) { return patch["_hidden"].present(); }

}  // namespace plenum
