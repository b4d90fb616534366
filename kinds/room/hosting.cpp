#include "kinds/room/hosting.h"

#include "kinds/agenda.h"
#include "kinds/registry.h"
#include "kinds/room/codes.h"
#include "kinds/room/limits.h"
#include "kinds/routes.h"

namespace plenum::room {
namespace {

Error not_in_room(std::string_view id) {
  return refused<Code::not_found, "notInRoom", "This room has no item {id:q}.">(id);
}

Refusal check_space(const Agenda& agenda) {
  if (agenda.slots().size() < limits::items) return {};
  return refused<Code::too_large, "tooMany", "A room holds at most {most} items. Delete one, or make another room.">(
      limits::items);
}

Value read_id(Input& input, View id, std::string_view label) {
  if (id.type() != Type::text || id.text().size() != item_id_size) {
    input.refuse(std::string(label) + " takes item ids.");
  }
  return id.text();
}

void read_ids(Input& input, std::string_view field, Value& change) {
  const View list = input.list(field, 0, limits::items);
  if (list.is_null()) return;
  Value ids = Value::array();
  for (const View id : list.items()) ids.push(read_id(input, id, field));
  change.add(field, std::move(ids));
}

// A room holds items of any kind but its own and the home's.
Result<const Kind*> kind_named(std::string_view type) {
  std::string names;
  for (const Kind* kind : all_kinds()) {
    if (kind->name() == "room" || kind->name() == home_id) continue;
    if (kind->name() == type) return kind;
    names += (names.empty() ? "" : ", ") + std::string(kind->name());
  }
  return refused<Code::invalid_input, "x", "type must be one of: {types}.">(names);
}

// An unshown item. No key is ever made for it, so only the room's keys control it.
Result<Item*> create_in(const Item& room, Write& write, const Kind& kind, const Value& settings) {
  Item& item = write.create(kind);
  item.set("", Value::object({{"_room", room.id()}, {"_hidden", true}}));
  if (Refusal refusal = kind.create(item, settings, write.now_ms)) return *refusal;
  return &item;
}

Result<Item*> copy_into(const Item& room, Write& write, std::string_view id) {
  const Item* original = write.world.find_even_damaged(id);
  if (original == nullptr) return not_in_room(id);
  if (is_damaged(original->fields())) return damaged(original->fields());
  return create_in(room, write, original->kind(), original->kind().settings_of(*original));
}

Refusal check_weight(World& world, const Agenda& agenda) {
  size_t bytes = 0;
  for (const Slot& slot : agenda.slots()) {
    const Item* item = agenda.next_round(slot) == nullptr ? world.find(slot.id) : nullptr;
    if (item != nullptr) bytes += item->kind().weight_of(item->kind().settings_of(*item));
    if (bytes > limits::copied_bytes) {
      return refused<Code::too_large, "tooLargeToCopy",
                     "This room is too large to copy: its questions and options come to over {most} bytes.">(
          limits::copied_bytes);
    }
  }
  return {};
}

Refusal mark_shown(Agenda& agenda, const Value& ids, bool shown) {
  for (const Value& id : ids.items()) {
    Slot* slot = agenda.find(id.text());
    if (slot == nullptr) return not_in_room(id.text());
    slot->withdrawn = !shown && (slot->shown || slot->withdrawn);
    slot->shown = shown;
  }
  return {};
}

Refusal rearrange(Agenda& agenda, const Value& change) {
  if (Refusal refusal = mark_shown(agenda, change["hide"], false)) return refusal;
  if (Refusal refusal = mark_shown(agenda, change["show"], true)) return refusal;
  if (const Value& current = change["fields"]["current"]; !current.is_null()) {
    if (Refusal refusal = mark_shown(agenda, Value::array({current}), true)) return refusal;
  }
  if (change["order"].is_null() || agenda.reorder(change["order"])) return {};
  return refused<Code::conflict, "movedOn",
                 "order must name each of the room's {items} items once. One may just have been added or deleted.">(
      agenda.slots().size());
}

// Reads `from`: the room's `current`, `screen` and `blank`, or some of them, as the sender last saw them.
Value read_origin(Input& outer) {
  const View from = outer.any("from");
  if (from.is_null()) return {};
  Input input(from);
  Value origin = Value::object();
  if (const View current = input.any("current"); current.present()) {
    origin.add("current", current.is_null() ? Value() : read_id(input, current, "current"));
  }
  set_if(origin, "screen", input.one_of("screen", {"join", "item", "leaderboard"}));
  set_if(origin, "blank", input.flag("blank"));
  if (const Refusal refusal = input.finish()) outer.refuse("In from: " + refusal->message);
  return origin;
}

Refusal check_origin(const Item& room, View origin) {
  for (const auto [field, seen] : origin.members()) {
    if (room.fields()[field] == Value(seen)) continue;
    return refused<Code::conflict, "movedOn", "The room's {field} is no longer what from says.">(field);
  }
  return {};
}

}  // namespace

Refusal apply_opening(Write& write) {
  if (Refusal refusal = apply_creation(write)) return refusal;
  write.answer.value(Value::object({{"id", write.item.id()}, {"code", assign_code(write, write.item)}}));
  return {};
}

void finish_opening(Finishing& finishing) {
  finishing.answer.set("joinUrl", join_url(finishing.base_url, finishing.answer["code"].text()));
}

Refusal validate_change(Validation& validation) {
  Input& input = validation.input;
  Value fields = Value::object();
  read_item_settings(input, fields, false);
  if (const View current = input.any("current"); current.present()) {
    fields.set("current", current.is_null() ? Value() : read_id(input, current, "current"));
    fields.set("screen", current.is_null() ? "join" : "item");
  }
  set_if(fields, "screen", input.one_of("screen", {"join", "item", "leaderboard"}));
  set_if(fields, "blank", input.flag("blank"));
  set_if(fields, "approval", input.flag("approval"));
  Value change = Value::object({{"fields", fields}, {"from", read_origin(input)}});
  for (const std::string_view field : {"show", "hide", "order"}) read_ids(input, field, change);
  validation.out.value(change);
  return input.finish();
}

Refusal apply_change(Write& write) {
  const Value change(write.body);
  const Value& fields = change["fields"];
  const bool only_blanks = change.size() == 2 && fields.size() == 1 && !fields["blank"].is_null();
  if (write.sender.role != Role::host && !only_blanks) {
    return refused<Code::forbidden, "hostOnly",
                   "A moderator's key changes only blank. Anything else needs the host key.">();
  }
  if (Refusal refusal = check_origin(write.item, write.body["from"])) return refusal;
  Agenda agenda(write.item);
  if (Refusal refusal = rearrange(agenda, change)) return refusal;
  if (const View current = write.body["fields"]["current"]; current.present()) agenda.move_to(current.text());
  set_item_settings(write.item, fields, write.now_ms);
  agenda.save(write.world, write.item);
  return {};
}

Refusal validate_item(Validation& validation) {
  Input& input = validation.input;
  const bool shown = input.flag("shown").value_or(false);
  const auto kind = kind_named(input.any("type").text());
  if (!kind) return kind.error();
  const Value settings = (*kind)->read_settings(input);
  if (settings["public"].flag()) input.refuse("An item in a room cannot be public.");
  validation.out.value(Value::object({{"type", (*kind)->name()}, {"shown", shown}, {"settings", settings}}));
  return input.finish();
}

Refusal apply_item(Write& write) {
  Agenda agenda(write.item);
  if (Refusal refusal = check_space(agenda)) return refusal;
  const auto made = create_in(write.item, write, *kind_of(write.body["type"].text()), Value(write.body["settings"]));
  if (!made) return made.error();
  Item& item = **made;
  agenda.append({std::string(item.id()), write.body["shown"].flag()});
  agenda.save(write.world, write.item);
  write.answer.object(1).text("id").text(item.id());
  return {};
}

Refusal validate_round(Validation& validation) {
  Input& input = validation.input;
  validation.out.value(
      Value::object({{"item", read_id(input, input.any("item"), "item")}, {"from", read_origin(input)}}));
  return input.finish();
}

Refusal apply_round(Write& write) {
  if (Refusal refusal = check_origin(write.item, write.body["from"])) return refusal;
  Agenda agenda(write.item);
  const Slot* latest = agenda.find(write.body["item"].text());
  if (latest == nullptr) return not_in_room(write.body["item"].text());
  while (const Slot* next = agenda.next_round(*latest)) latest = next;
  if (Refusal refusal = check_space(agenda)) return refusal;
  const auto made = copy_into(write.item, write, latest->id);
  if (!made) return made.error();
  Item& item = **made;
  // A round has the audience of the one before, where a copy of the room has a new one.
  item.set("", write.world.find(latest->id)->fields().only({"newVoters", "_votersBeforeMs"}));
  agenda.add_round(*latest, item.id());
  write.item.set("", Value::object({{"current", item.id()}, {"screen", "item"}, {"blank", false}}));
  agenda.save(write.world, write.item);
  write.answer.object(1).text("id").text(item.id());
  return {};
}

Refusal validate_copy(Validation& validation) {
  Value changes = Value::object();
  read_item_settings(validation.input, changes, false);
  validation.out.value(changes);
  return validation.input.finish();
}

Refusal apply_copy(Write& write) {
  const Agenda original(write.item);
  if (Refusal refusal = check_weight(write.world, original)) return refusal;
  const Kind& kind = write.item.kind();
  Value settings = kind.settings_of(write.item);
  settings.patch(Value(write.body));
  Item& copy = write.create(kind);
  if (Refusal refusal = kind.create(copy, settings, write.now_ms)) return refusal;

  Agenda agenda(copy);
  for (const Slot& slot : original.slots()) {
    if (original.next_round(slot) != nullptr) continue;
    const auto made = copy_into(copy, write, slot.id);
    if (!made) return made.error();
    agenda.append({std::string((*made)->id())});
  }
  agenda.save(write.world, copy);
  write.answer.value(Value::object({{"id", copy.id()}, {"code", assign_code(write, copy)}}));
  return {};
}

void finish_copy(Finishing& finishing) {
  const std::string id(finishing.answer["id"].text());
  finishing.answer.set("hostKey", make_host_key(finishing.secret, {id, Role::host}));
  finishing.answer.set("url", item_url(finishing.base_url, id));
  finish_opening(finishing);
}

}  // namespace plenum::room
