#include "kinds/room/hosting.h"

#include "kinds/agenda.h"
#include "kinds/home/codes.h"
#include "kinds/registry.h"
#include "kinds/room/limits.h"
#include "kinds/room/settings.h"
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

Value settings_of(const Item& item) { return values_with(is::copied, item.kind().declared.fields, item.fields()); }

// An unshown item. No key is ever made for it, so only the room's keys control it.
Result<Item*> create_in(const Item& room, Write& write, const Kind& kind, const Value& settings) {
  Item& item = write.create(kind);
  item.change_header([&](Header& header) {
    header.room = room.id();
    header.is_hidden = true;
  });
  if (Refusal refusal = kind.create(item, settings, write.now_ms)) return *refusal;
  return &item;
}

Result<Item*> copy_into(const Item& room, Write& write, std::string_view id) {
  const Item* original = write.world.find_even_damaged(id);
  if (original == nullptr) return not_in_room(id);
  if (original->header().is_damaged()) return damaged(original->header().damage);
  return create_in(room, write, original->kind(), settings_of(*original));
}

Refusal check_weight(World& world, const Agenda& agenda) {
  size_t bytes = 0;
  for (const Slot& slot : agenda.slots()) {
    const Item* item = agenda.next_round(slot) == nullptr ? world.find(slot.id) : nullptr;
    if (item == nullptr) continue;
    bytes += to_msgpack(settings_of(*item)).size() + ask_item(world, *item, weight_query)["bytes"].natural();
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

Refusal check_origin(const Item& room, View origin) {
  for (const auto [field, seen] : origin.members()) {
    if (room.fields()[field] == Value(seen)) continue;
    return refused<Code::conflict, "movedOn", "The room's {field} is no longer what from says.">(field);
  }
  return {};
}

Refusal apply_opening(Write& write) {
  if (Refusal refusal = apply_creation(write)) return refusal;
  write.answer.value(Value::object({{"id", write.item.id()}, {"code", home::assign_code(write, write.item)}}));
  return {};
}

Refusal apply_new_code(Write& write) {
  write.answer.object(1).text("code").text(home::assign_code(write, write.item));
  return {};
}

void finish_opening(Finishing& finishing) {
  finishing.answer.set("joinUrl", std::string(finishing.base_url).append("j/").append(finishing.answer["code"].text()));
}

// Gives {"fields", "from"}, with any of "show", "hide" and "order".
Refusal pack_change(Validation& validation) {
  Value change = Value::object({{"from", nullptr}});
  Value settings = Value::object();
  for (const auto [name, value] : validation.body.members()) {
    (find_field(fields(), name) != nullptr ? settings : change).set(name, Value(value));
  }
  if (const View current = validation.body["current"]; current.present() && settings["screen"].is_null()) {
    settings.set("screen", current.is_null() ? "join" : "item");
  }
  validation.out.value(change.add("fields", std::move(settings)));
  return {};
}

Refusal apply_change(Write& write) {
  const Value change(write.body);
  const Value& settings = change["fields"];
  const bool only_moderates = change.size() == 2 && settings.size() > 0 &&
                              values_with(is::moderated, fields(), settings).size() == settings.size();
  if (write.sender.role != Role::host && !only_moderates) {
    return refused<Code::forbidden, "hostOnly",
                   "A moderator's key changes only blank. Anything else needs the host key.">();
  }
  if (Refusal refusal = check_origin(write.item, write.body["from"])) return refusal;
  Agenda agenda(write.item);
  if (Refusal refusal = rearrange(agenda, change)) return refusal;
  if (const View current = write.body["fields"]["current"]; current.present()) agenda.move_to(current.text());
  set_item_settings(write.item, settings, write.now_ms);
  agenda.save(write.world, write.item);
  return {};
}

Refusal pack_item(Validation& validation) {
  Value settings(validation.body);
  if (settings["public"].flag())
    return refused<Code::invalid_input, "publicInRoom", "An item in a room cannot be public.">();
  Value item = settings.only({"type", "shown"});
  for (const auto& member : item.members()) settings.erase(member.key);
  validation.out.value(item.add("settings", std::move(settings)));
  return {};
}

Refusal apply_item(Write& write) {
  Agenda agenda(write.item);
  if (Refusal refusal = check_space(agenda)) return refusal;
  const auto made = create_in(write.item, write, *kind_named(write.body["type"].text()), Value(write.body["settings"]));
  if (!made) return made.error();
  Item& item = **made;
  agenda.append({std::string(item.id()), write.body["shown"].flag()});
  agenda.save(write.world, write.item);
  write.answer.object(1).text("id").text(item.id());
  return {};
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
  const Item& earlier = *write.world.find(latest->id);
  item.set("", earlier.fields().only({"newVoters"}));
  item.change_header([&](Header& header) { header.voters_before_ms = earlier.header().voters_before_ms; });
  agenda.add_round(*latest, item.id());
  write.item.set("", Value::object({{"current", item.id()}, {"screen", "item"}, {"blank", false}}));
  agenda.save(write.world, write.item);
  write.answer.object(1).text("id").text(item.id());
  return {};
}

Refusal apply_copy(Write& write) {
  const Agenda original(write.item);
  if (Refusal refusal = check_weight(write.world, original)) return refusal;
  const Kind& kind = write.item.kind();
  Value settings = settings_of(write.item);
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
  write.answer.value(Value::object({{"id", copy.id()}, {"code", home::assign_code(write, copy)}}));
  return {};
}

void finish_copy(Finishing& finishing) {
  const std::string id(finishing.answer["id"].text());
  finishing.answer.set("hostKey", make_host_key(finishing.secret, {id, Role::host}));
  finishing.answer.set("url", item_url(finishing.base_url, id));
  finish_opening(finishing);
}

Field origin_field() {
  Fields seen;
  for (const char* name : {"current", "screen", "blank"}) seen.push_back(*find_field(fields(), name));
  return {"from", change_of(seen).named("RoomOrigin"), 0,
          "what the sender last saw. If one differs now, nothing changes"};
}

Shape change_body() {
  const Shape ids = shape::list(item_id(), 0, limits::items);
  const Fields moves{origin_field(),
                     {"show", ids, 0, "shows these without moving to them"},
                     {"hide", ids, 0, "makes these secret again"},
                     {"order", ids, 0, "every item once, in the new order"}};
  return shape::object(change_of(fields()).fields + moves).named("RoomChange");
}

Shape item_body(std::span<const Kind* const> held) {
  std::vector<Shape> bodies;
  for (const Kind* kind : held) {
    const Fields placing{{"type", shape::one_of({kind->declared.name}), is::required},
                         {"shown", shape::flag(), 0, "", false}};
    bodies.push_back(shape::object(placing + creation_of(kind->declared.fields).fields));
  }
  return shape::either(std::move(bodies)).named("NewRoomItem");
}

}  // namespace

std::vector<WriteRoute> hosting_routes(std::span<const Kind* const> held) {
  using namespace shape;
  const Fields joining{{"code", string(), is::required}, {"joinUrl", string(), is::required}};
  const Shape opened = object(created_fields() + joining).named("CreatedRoom");
  const Shape added = object({{"id", item_id(), is::required}});
  return {
      WriteRoute{"POST", "/api/rooms", "Create a room", Need::creation, creation_of(fields()).named("NewRoom"), opened,
                 apply_opening}
          .creating()
          .finished_by(finish_opening),
      WriteRoute{"PATCH",
                 "/api/rooms/:id",
                 "Move on, reorder, blank the screens or change settings",
                 Need::moderator,
                 change_body(),
                 {},
                 on_item<apply_change>}
          .packed_by(pack_change)
          .upkeep(),
      WriteRoute{"POST", "/api/rooms/:id/items", "Add an item to a room", Need::host, item_body(held), added,
                 on_item<apply_item>}
          .creating()
          .packed_by(pack_item),
      WriteRoute{"POST", "/api/rooms/:id/rounds", "Run an item again", Need::host,
                 object({{"item", item_id(), is::required}, origin_field()}), added, on_item<apply_round>}
          .creating(),
      WriteRoute{"POST", "/api/rooms/:id/copies", "Copy a room without its ballots", Need::host,
                 change_of(item_fields({"room"})), opened, on_item<apply_copy>}
          .creating()
          .finished_by(finish_copy),
      WriteRoute{"POST",
                 "/api/rooms/:id/code",
                 "Replace a room's join code",
                 Need::host,
                 {},
                 object(joining),
                 on_item<apply_new_code>}
          .finished_by(finish_opening)
          .upkeep(),
  };
}

}  // namespace plenum::room
