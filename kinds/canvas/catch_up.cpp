#include "kinds/canvas/catch_up.h"

#include <algorithm>

#include "common/limits.h"
#include "kinds/canvas/limits.h"
#include "kinds/canvas/surface.h"

namespace plenum::canvas {
namespace {

// Each once, in order.
std::vector<Pixel> pixels_changed(const Item& item, Stamp after, uint32_t count) {
  std::vector<Pixel> pixels;
  pixels.reserve(count);
  History(item).scan(after, count, [&](Stamp, const Change& change) { pixels.push_back(change.pixel); });
  std::sort(pixels.begin(), pixels.end());
  pixels.erase(std::unique(pixels.begin(), pixels.end()), pixels.end());
  return pixels;
}

uint32_t argument_up_to(const Query& query, std::string_view name, uint32_t most) {
  return static_cast<uint32_t>(std::clamp<int64_t>(query.arguments[name].integer(), 0, most));
}

// The link names the newest change, so the image is never older than the message that carries the link.
Value link_to_image(const Item& item) {
  std::string path = "api/canvases/" + std::string(item.id()) + "/image.png";
  if (item.log_size() > 0) path += "?seq=" + std::to_string(item.entry(item.log_size() - 1).seq);
  return Value::object({{"snapshot", true}, {"image", path}});
}

}  // namespace

Value pixels_since(const Query& query) {
  const Item& item = query.item;
  if (query.part != pixels_part) return {};
  const View since = query.arguments["since"];
  if (since.type() != Type::integer || !query.world.has_had(since.natural())) return link_to_image(item);
  const Stamp seen = History(item).stamp_at(since.natural());
  const uint32_t missed = item.log_size() - seen;
  if (missed > limits::replayed_changes) return link_to_image(item);
  Value fields = Value::object();
  for (const Pixel pixel : pixels_changed(item, seen, missed)) {
    fields.add(std::to_string(pixel), color_value(surface_of(item).at(pixel).color));
  }
  Value answer;
  answer.add("fields", std::move(fields));
  return answer;
}

void finish_image_link(Value& answer, std::string_view base_url) {
  if (!answer["image"].is_null()) answer.set("image", std::string(base_url).append(answer["image"].text()));
}

Value outline(const Query& query) {
  const Value& fields = query.item.fields();
  return Value::object({{"width", fields["width"]},
                        {"height", fields["height"]},
                        {"stamp", query.item.log_size()},
                        {"era", query.world.era()},
                        {"moderates", query.reader.moderates()}});
}

Value block_page(const Query& query) {
  const Surface& surface = surface_of(query.item);
  std::string colors(block_pixels * rgb_bytes, '\0');
  Value blocks = Value::array();
  uint32_t number = argument_up_to(query, "from", surface.block_count());
  for (; number < surface.block_count() && blocks.size() < plenum::limits::page_bytes / colors.size(); ++number) {
    const std::vector<Register> registers = surface.block(number);
    if (registers.empty()) continue;
    for (size_t place = 0; place < block_pixels; ++place) write_rgb(&colors[place * rgb_bytes], registers[place].color);
    blocks.push(Value::array({number, Value::bytes(colors)}));
  }
  Value page = Value::object({{"stamp", query.item.log_size()}});
  page.add("blocks", std::move(blocks));
  if (number < surface.block_count()) page.add("next", number);
  return page;
}

Value changed_page(const Query& query) {
  const Item& item = query.item;
  const Stamp after = argument_up_to(query, "after", item.log_size());
  const uint32_t count = std::min(item.log_size() - after, limits::changes_per_page);
  const std::vector<Pixel> pixels = pixels_changed(item, after, count);
  Buffer colors;
  for (const Pixel pixel : pixels) write_rgb(colors.extend(rgb_bytes), surface_of(item).at(pixel).color);
  Value page = Value::object({{"reached", after + count}, {"stamp", item.log_size()}});
  page.add("pixels", Value::array_of(pixels)).add("colors", Value::bytes(colors.view()));
  return page;
}

}  // namespace plenum::canvas
