// A canvas's settings: reading them from a request, and from its node.
#pragma once

#include <cstdint>
#include <vector>

#include "kinds/canvas/color.h"

namespace plenum::canvas {

// The settings that a request names, as a patch.
Value read_settings(Input& input, bool creating);
// A new canvas's fields: these settings, and for the rest the defaults that suit where it is made.
Value initial_fields(const Value& settings, bool in_room);
// The fields from which an empty, open copy is made.
Value copied_settings(const Value& fields);

struct Settings {
  explicit Settings(const Value& fields);

  bool allows(Color color) const;
  // Refuses a rectangle that reaches past the edge.
  Refusal check_inside(int64_t x, int64_t y, int64_t columns = 1, int64_t rows = 1) const;

  uint32_t width;
  uint32_t height;
  int64_t cooldown_ms;
  bool closed;
  bool is_public;
  bool has_bans;
  std::vector<Color> palette;  // sorted; empty if any colour will do
};

}  // namespace plenum::canvas
