#include "kinds/schema/json_schema.h"

#include <array>

namespace plenum {
namespace {

using Sort = Shape::Sort;

constexpr auto listed_traits = std::to_array<std::pair<Traits, std::string_view>>({{is::copied, "copied"},
                                                                                   {is::frozen, "frozen"},
                                                                                   {is::sworn, "signed"},
                                                                                   {is::secret, "secret"},
                                                                                   {is::moderated, "moderated"}});

Value of_type(std::string_view type) { return Value::object({{"type", type}}); }

Value bounded(std::string_view type, const Shape& shape, std::string_view least, std::string_view most) {
  const Shape unbounded;
  Value schema = of_type(type);
  if (shape.least != unbounded.least) schema.add(least, shape.least);
  if (shape.most != unbounded.most) schema.add(most, shape.most);
  return schema;
}

Value or_null(Value schema) { return Value::object({{"anyOf", Value::array({std::move(schema), of_type("null")})}}); }

}  // namespace

Value JsonSchemas::of(const Shape& shape) {
  Value schema = spelled_out(shape);
  if (!shape.name.empty()) {
    ensure(named[shape.name].is_null() || named[shape.name] == schema, "two shapes share a name");
    named.set(shape.name, std::move(schema));
    schema = Value::object({{"$ref", "#/components/schemas/" + std::string(shape.name)}});
  }
  return shape.is_nullable ? or_null(std::move(schema)) : schema;
}

Value JsonSchemas::spelled_out(const Shape& shape) {
  Value parts = Value::array();
  for (const Shape& part : shape.parts) parts.push(of(part));
  switch (shape.sort) {
    case Sort::flag:
      return of_type("boolean");
    case Sort::integer:
    case Sort::number:
      return bounded(shape.sort == Sort::integer ? "integer" : "number", shape, "minimum", "maximum");
    case Sort::string:
      return shape.format.empty() ? of_type("string") : of_type("string").add("format", shape.format);
    case Sort::text:
      return of_type("string").add("maxLength", shape.rules.most_characters);
    case Sort::choice:
      return of_type("string").add("enum", Value::array_of(shape.choices));
    case Sort::list:
      return bounded("array", shape, "minItems", "maxItems").add("items", parts.at(0));
    case Sort::map:
      return of_type("object").add("additionalProperties", parts.at(0));
    case Sort::either:
      return Value::object({{"anyOf", std::move(parts)}});
    case Sort::any:
      return Value::object();
    case Sort::object:
      break;
  }
  Value properties = Value::object();
  Value required = Value::array();
  for (const Field& field : shape.fields) {
    if (field.has(is::fixed)) continue;
    properties.add(field.name, of(field));
    if (field.has(is::required)) required.push(field.name);
  }
  return of_type("object").add("properties", std::move(properties)).add("required", std::move(required));
}

// A default is not called `default`, since generators of clients then take the field as required.
Value JsonSchemas::of(const Field& field) {
  Value schema = field.has(is::clearable) ? or_null(of(field.shape)) : of(field.shape);
  if (!field.about.empty()) schema.add("description", field.about);
  if (!field.initial.is_null()) schema.add("x-default", field.initial);
  if (!field.initial_in_room.is_null()) schema.add("x-defaultInRoom", field.initial_in_room);
  Value traits;
  for (const auto& [trait, name] : listed_traits) {
    if (field.has(trait)) traits.push(name);
  }
  if (!traits.is_null()) schema.add("x-traits", std::move(traits));
  return schema;
}

}  // namespace plenum
