#include "kinds/canvas/color.h"

#include <charconv>

namespace plenum::canvas {
namespace {

constexpr size_t color_characters = 7;

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  if (text.size() != color_characters || text.front() != '#') return std::nullopt;
  uint32_t color = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) return std::nullopt;
  return static_cast<Color>(color);
}

Value color_value(Color color) {
  if (color == unpainted) return {};
  std::string text(color_characters, '#');
  for (size_t place = color_characters - 1; place > 0; --place, color >>= 4) {
    text[place] = "0123456789ABCDEF"[color & 15];
  }
  return text;
}

Shape color_shape() {
  return shape::spelled("color", [](std::string_view text, std::string_view field) -> Result<std::string> {
    if (const auto color = parse_color(text)) return std::string(color_value(*color).text());
    return refused<Code::invalid_input, "badColor", "{field} must be # and six hexadecimal digits, like #FF4500.">(
        field);
  });
}

}  // namespace plenum::canvas
