#include "kinds/kind.h"

#include <algorithm>

#include "kinds/settings.h"

namespace plenum {

Kind::Kind(Declaration declaration) : declared(std::move(declaration)) {
  for (const Shape& node : declared.nodes) {
    for (const Field& field : node.fields) {
      if (field.has(is::erased)) erased_.push_back(field.name);
    }
  }
}

const NamedQuery* Kind::query_named(std::string_view name) const {
  const auto found = std::ranges::find(declared.queries, name, &NamedQuery::name);
  return found == declared.queries.end() ? nullptr : &*found;
}

bool Kind::holds_text(std::string_view field) const { return std::ranges::count(erased_, field) > 0; }

Refusal Kind::create(Item& item, const Value& settings, int64_t now_ms) const {
  Value fields = settings;
  add_defaults(fields, declared.fields, !item.header().room.empty());
  set_item_settings(item, fields, now_ms);
  return {};
}

Value ask_item(World& world, const Item& item, std::string_view query, const Value& arguments) {
  const NamedQuery* known = item.kind().query_named(query);
  if (known == nullptr) return {};
  auto answer = known->answer({world, item, "", Packed(arguments), {.sees_all = true}});
  return answer ? std::move(*answer) : Value();
}

}  // namespace plenum
