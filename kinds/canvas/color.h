// Colours, as numbers and as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kinds/schema/shape.h"

namespace plenum::canvas {

// 0xRRGGBB, or `unpainted`.
using Color = int32_t;
constexpr Color unpainted = -1;

// "#RRGGBB" in either case.
std::optional<Color> parse_color(std::string_view text);
// "#RRGGBB" in capitals, or null for `unpainted`.
Value color_value(Color color);
// It is taken in either case, and given in capitals.
Shape color_shape();

constexpr size_t rgb_bytes = 3;
// Writes red, green and blue. What is unpainted is white.
inline void write_rgb(char* out, Color color) {
  out[0] = static_cast<char>(color >> 16);
  out[1] = static_cast<char>(color >> 8);
  out[2] = static_cast<char>(color);
}

}  // namespace plenum::canvas
