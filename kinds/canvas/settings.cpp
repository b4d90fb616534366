#include "kinds/canvas/settings.h"

#include <algorithm>
#include <cmath>

#include "common/refusal.h"
#include "kinds/canvas/limits.h"
#include "kinds/write.h"

namespace plenum::canvas {
namespace {

void read_side(Input& input, Value& fields, std::string_view field, bool creating) {
  const auto side = input.integer(field, 1, limits::longest_side);
  if (creating) {
    set_if(fields, field, side);
  } else if (side) {
    input.refuse(std::string(field) + " is fixed at creation.");
  }
}

void read_cooldown(Input& input, Value& fields) {
  const View given = input.any("cooldownSeconds");
  if (given.is_null()) return;
  const bool is_number = given.type() == Type::integer || given.type() == Type::real;
  if (is_number && given.number() >= 0 && given.number() <= limits::longest_cooldown_seconds) {
    fields.set("cooldownSeconds", Value(given));
  } else {
    input.refuse("cooldownSeconds must be a number from 0 to " + std::to_string(limits::longest_cooldown_seconds) +
                 '.');
  }
}

void read_palette(Input& input, Value& fields) {
  const View given = input.list("palette", 1, limits::palette_colors);
  if (input.cleared("palette")) fields.set("palette", nullptr);
  if (given.is_null()) return;
  Value palette = Value::array();
  for (const View entry : given.items()) {
    Value color = color_value(read_color(input, entry, "Each colour of palette"));
    if (std::find(palette.items().begin(), palette.items().end(), color) != palette.items().end()) {
      input.refuse("palette has " + std::string(color.text()) + " twice. Each colour may appear once.");
    }
    palette.push(std::move(color));
  }
  fields.set("palette", std::move(palette));
}

}  // namespace

Value read_settings(Input& input, bool creating) {
  Value fields = Value::object();
  read_item_settings(input, fields, creating);
  read_side(input, fields, "width", creating);
  read_side(input, fields, "height", creating);
  read_cooldown(input, fields);
  read_palette(input, fields);
  set_if(fields, "closed", input.flag("closed"));
  return fields;
}

Value initial_fields(const Value& settings, bool in_room) {
  Value fields =
      Value::object({{"width", in_room ? limits::room_width : limits::default_side},
                     {"height", in_room ? limits::room_height : limits::default_side},
                     {"cooldownSeconds", in_room ? limits::room_cooldown_seconds : limits::default_cooldown_seconds},
                     {"closed", false},
                     {"bans", 0},
                     {"rollbacks", 0}});
  fields.patch(settings);
  return fields;
}

Value copied_settings(const Value& fields) {
  return fields.only({"title", "public", "width", "height", "cooldownSeconds", "palette", "maxVotersPerAddress"});
}

Settings::Settings(const Value& fields)
    : width(static_cast<uint32_t>(fields["width"].integer())),
      height(static_cast<uint32_t>(fields["height"].integer())),
      cooldown_ms(std::llround(fields["cooldownSeconds"].number() * 1000)),
      closed(fields["closed"].flag()),
      is_public(fields["public"].flag()),
      has_bans(fields["bans"].integer() > 0) {
  for (const Value& color : fields["palette"].items()) palette.push_back(parse_color(color.text()).value_or(unpainted));
  std::sort(palette.begin(), palette.end());
}

bool Settings::allows(Color color) const {
  return palette.empty() || std::binary_search(palette.begin(), palette.end(), color);
}

Refusal Settings::check_inside(int64_t x, int64_t y, int64_t columns, int64_t rows) const {
  if (x >= 0 && y >= 0 && x <= width - columns && y <= height - rows) return {};
  return refused<Code::invalid_input, "offCanvas",
                 "That is off the canvas: x runs from 0 to {mostX}, and y from 0 to {mostY}.">(width - 1, height - 1);
}

}  // namespace plenum::canvas
