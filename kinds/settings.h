// The fields of an item's own node: those that every kind has, and what follows from a kind's declarations.
#pragma once

#include "kinds/item.h"
#include "kinds/schema/shape.h"

namespace plenum {

constexpr size_t title_characters = 300;

// `title` and `maxVotersPerAddress` can be varied.
struct CommonFields {
  std::string_view type;
  Traits title_traits = 0;
  bool title_has_lines = false;
  std::string_view about_cap = "how many voters may take part from one address";
  Value initial_cap = {};
};
Fields item_fields(const CommonFields& common);
Shape item_id();

// The body that creates such an item, the body that changes it, and its node.
Shape creation_of(const Fields& fields);
Shape change_of(const Fields& fields);
Shape node_of(const Fields& fields);

void add_defaults(Value& values, const Fields& fields, bool in_room = false);
// Those of `values` whose fields have the trait.
Value values_with(Traits trait, const Fields& fields, const Value& values);
// Sets the item's fields, and notes the time if they shut out new voters.
void set_item_settings(Item& item, const Value& changes, int64_t now_ms);

}  // namespace plenum
