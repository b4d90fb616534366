#include "kinds/lww.h"

#include <algorithm>

namespace plenum {

Registers::Registers(View packed) {
  registers_.reserve(packed.size());
  for (const auto member : packed.members()) {
    registers_.emplace_back(member.key,
                            Register{static_cast<Stamp>(member.value.at(0).natural()), Value(member.value.at(1))});
  }
}

void Registers::pack(Packer& out) const {
  out.object(registers_.size());
  for (const auto& [field, held] : registers_) {
    out.text(field).array(2).natural(static_cast<uint64_t>(held.stamp)).value(held.value);
  }
}

bool Registers::merge(std::string_view field, const Register& incoming) {
  const auto found = place_of(field);
  if (found == registers_.end() || found->first != field) {
    registers_.emplace(found, field, incoming);
    return !incoming.value.is_null();
  }
  Register& held = found->second;
  if (incoming.stamp < held.stamp) return false;
  if (incoming.stamp == held.stamp && to_msgpack(incoming.value) <= to_msgpack(held.value)) return false;
  held.stamp = incoming.stamp;
  if (held.value == incoming.value) return false;
  held.value = incoming.value;
  return true;
}

void Registers::merge(const Registers& other) {
  for (const auto& [field, incoming] : other.registers_) merge(field, incoming);
}

Value Registers::write(const Value& patch, Stamp stamp) {
  if (registers_.empty()) registers_.reserve(patch.size());
  Value changed = Value::object();
  for (const auto& [field, value] : patch.members()) {
    const auto found = place_of(field);
    const bool is_new = found == registers_.end() || found->first != field;
    if (is_new && value.is_null()) continue;
    const uint64_t held = is_new ? 0 : static_cast<uint64_t>(found->second.stamp);
    if (merge(field, {std::max(stamp, static_cast<Stamp>(held + 1)), value})) changed.add(field, value);
  }
  return changed;
}

Value Registers::replace(const Value& fields, Stamp stamp) {
  Value changed = Value::object();
  const auto is_newer = [&](const auto& entry) { return entry.second.stamp > stamp; };
  if (std::any_of(registers_.begin(), registers_.end(), is_newer)) return changed;
  if (registers_.empty()) registers_.reserve(fields.size());
  for (const auto& [field, value] : fields.members()) {
    if (merge(field, {stamp, value})) changed.add(field, value);
  }
  for (const auto& entry : registers_) {
    if (entry.second.stamp < stamp && merge(entry.first, {stamp, nullptr})) changed.add(entry.first, nullptr);
  }
  return changed;
}

Value Registers::fields() const {
  Value fields = Value::object();
  for (const auto& [field, held] : registers_) {
    if (!held.value.is_null()) fields.add(field, held.value);
  }
  return fields;
}

Value Registers::fields_in(View packed) {
  Value fields = Value::object();
  fields.members().reserve(packed.size());
  for (const auto member : packed.members()) {
    if (const View value = member.value.at(1); !value.is_null()) fields.add(member.key, Value(value));
  }
  return fields;
}

Registers::Entries::iterator Registers::place_of(std::string_view field) {
  return std::partition_point(registers_.begin(), registers_.end(),
                              [&](const auto& entry) { return entry.first < field; });
}

}  // namespace plenum
