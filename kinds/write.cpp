#include "kinds/write.h"

#include "kinds/kind.h"
#include "kinds/limits.h"

namespace plenum {

Refusal validate_nothing(Validation& validation) {
  validation.out.null();
  return validation.input.finish();
}

void read_item_settings(Input& input, Value& fields, bool creating) {
  if (creating) input.require("title");
  set_if(fields, "title", input.text("title", {.most_characters = title_characters}));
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
  if (Item* room = write.world.find(write.item.fields()["_room"].text())) room->kind().losing(*room, write.item.id());
  write.item.destroy();
  return {};
}

}  // namespace plenum
