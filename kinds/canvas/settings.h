// A canvas's settings: as they are declared, and as painting uses them.
#pragma once

#include <cstdint>
#include <vector>

#include "kinds/canvas/color.h"

namespace plenum::canvas {

// Of a canvas's own node.
const Fields& fields();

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
