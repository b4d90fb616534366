#include "kinds/settings.h"

namespace plenum {
namespace {

constexpr int64_t most_voters_per_address = 1'000'000;

Result<std::string> tidy_id(std::string_view id, std::string_view field) {
  if (id.size() == item_id_size) return std::string(id);
  return refused<Code::invalid_input, "badId", "{field} takes item ids.">(field);
}

}  // namespace

Fields item_fields(const CommonFields& common) {
  using namespace shape;
  return {
      {"type", one_of({common.type}), is::served | is::required},
      {"createdAt", time(), is::served | is::required},
      {"title", text({title_characters, common.title_has_lines}),
       is::required | is::copied | is::erased | common.title_traits},
      {"public", flag(), is::fixed, "lists it on the home page, and shows its changes on the open channels", false},
      {"newVoters", flag(), is::implied, "`false` shuts out identities made from now on", true},
      {"maxVotersPerAddress", integer(1, most_voters_per_address), is::clearable | is::copied | is::implied,
       common.about_cap, common.initial_cap},
      {"replaced", flag(), is::served, "its room has run it again"},
      {"damaged", string(), is::served, "why the server has set it aside"},
  };
}

Shape item_id() { return shape::spelled("item-id", tidy_id); }

// Storage fills in the defaults, since some depend on what else was given.
Shape creation_of(const Fields& fields) {
  Shape body;
  for (Field field : fields) {
    if (field.has(is::served | is::state)) continue;
    field.traits = (field.traits & ~is::fixed) | is::implied;
    body.fields.push_back(std::move(field));
  }
  return body;
}

Shape change_of(const Fields& fields) {
  Shape body;
  for (const Field& field : fields) {
    if (field.has(is::served)) continue;
    body.fields.push_back({field.name, field.shape, field.traits & ~is::required, field.about});
  }
  return body;
}

Shape node_of(const Fields& fields) {
  Shape node;
  for (const Field& field : fields) {
    const bool is_always = field.has(is::required) || (!field.initial.is_null() && !field.has(is::implied));
    node.fields.push_back(
        {field.name, field.shape, (field.traits & is::erased) | (is_always ? is::required : 0), field.about});
  }
  return node;
}

void add_defaults(Value& values, const Fields& fields, bool in_room) {
  for (const Field& field : fields) {
    if (field.initial.is_null() || field.has(is::implied) || !values[field.name].is_null()) continue;
    values.set(field.name, in_room && !field.initial_in_room.is_null() ? field.initial_in_room : field.initial);
  }
}

Value values_with(Traits trait, const Fields& fields, const Value& values) {
  Value chosen = Value::object();
  for (const Field& field : fields) {
    if (field.has(trait) && !values[field.name].is_null()) chosen.add(field.name, values[field.name]);
  }
  return chosen;
}

void set_item_settings(Item& item, const Value& changes, int64_t now_ms) {
  item.set("", changes);
  const Value& new_voters = changes["newVoters"];
  if (new_voters.is_null()) return;
  item.change_header([&](Header& header) {
    header.voters_before_ms =
        new_voters.flag() ? std::nullopt : std::optional(header.voters_before_ms.value_or(now_ms));
  });
}

}  // namespace plenum
