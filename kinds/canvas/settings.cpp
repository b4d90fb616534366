#include "kinds/canvas/settings.h"

#include <algorithm>
#include <cmath>

#include "common/refusal.h"
#include "kinds/canvas/limits.h"
#include "kinds/settings.h"

namespace plenum::canvas {

const Fields& fields() {
  using namespace shape;
  const auto side = [](std::string_view name, int64_t alone, int64_t in_room) {
    return Field{name, integer(1, limits::longest_side), is::fixed | is::copied, "", alone, in_room};
  };
  // The defaults in a room give a projector's shape, which a hundred people can cover in two minutes.
  static const Fields all =
      item_fields(
          {.type = "canvas",
           .about_cap = "how many painters may come from one address. The default holds only while there is a cooldown",
           .initial_cap = limits::default_voters_per_address}) +
      Fields{
          side("width", 1000, 64),
          side("height", 1000, 36),
          {"cooldownSeconds", number(0, 86'400), is::copied,
           "between one painter's pixels. A change also holds for those already waiting", 300, 5},
          {"palette", list(color_shape(), 1, 256).distinct(), is::clearable | is::copied,
           "without one, any colour will do. Painted pixels outlast a change"},
          {"closed", flag(), 0, "`true` freezes the canvas", false},
          {"bans", count(), is::served, "how many painters are banned", 0},
          {"rollbacks", count(), is::served, "how many are under way", 0},
          {"banRevision", count(), is::served, "rises with each ban, lifting or rollback"},
      };
  return all;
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
