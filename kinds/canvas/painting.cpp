#include "kinds/canvas/painting.h"

#include <algorithm>

#include "common/clock.h"
#include "kinds/canvas/bans.h"
#include "kinds/canvas/limits.h"
#include "kinds/canvas/surface.h"
#include "kinds/routes.h"

namespace plenum::canvas {
namespace {

int64_t wait_ms(const Settings& settings, const LastChange& last, int64_t now_ms) {
  if (last.stamp == 0 || settings.cooldown_ms == 0 || was_clock_wrong(last.time_ms, now_ms)) return 0;
  return std::max<int64_t>(0, last.time_ms + settings.cooldown_ms - now_ms);
}

Refusal check_room_in_history(const Item& item) {
  if (item.log_size() < limits::history_changes) return {};
  return refused<Code::too_large, "historyFull",
                 "This canvas has had the most changes that one can hold, {most}. Make a new canvas.">(
      limits::history_changes);
}

Refusal admit_painter(Write& write, const Settings& settings, const LastChange& last) {
  const Sender& sender = write.sender;
  if (!sender.voter)
    return refused<Code::forbidden, "tokenNeeded", "Painting takes a voter's token, or a host's or moderator's key.">();
  if (settings.has_bans && is_banned(write.item, sender.voter)) {
    return refused<Code::forbidden, "banned", "The host has banned you from this canvas.">();
  }
  if (const int64_t left_ms = wait_ms(settings, last, write.now_ms); left_ms > 0) {
    return refused<Code::cooldown, "cooldown", "You can paint again in {seconds} s.">((left_ms + 999) / 1000)
        .retry_after(left_ms);
  }
  // Without a cooldown, a second identity gains nothing.
  return write.admit_voter(settings.cooldown_ms > 0 ? limits::default_voters_per_address : 0);
}

// The fields' values in the order of their declaration, with the colour as a number.
Refusal pack_paint(Validation& validation) {
  validation.out.array(validation.body.size());
  for (const auto [field, value] : validation.body.members()) {
    validation.out.integer(field == "color" ? parse_color(value.text()).value_or(unpainted) : value.integer());
  }
  return {};
}

Value spell_pixel(View body) {
  const auto color = static_cast<Color>(body.at(2).integer());
  return Value::object({{"x", Value(body.at(0))}, {"y", Value(body.at(1))}, {"color", color_value(color)}});
}

Refusal apply_pixel(Write& write) {
  auto body = write.body.items();
  const int64_t x = body.take().integer();
  const int64_t y = body.take().integer();
  const auto color = static_cast<Color>(body.take().integer());
  Surface& surface = surface_of(write.item);
  const Settings& settings = surface.settings();
  if (auto refusal = settings.check_inside(x, y)) return refusal;
  if (settings.closed) return refused<Code::closed, "canvasFrozen", "This canvas is frozen.">();
  if (!settings.allows(color)) {
    return refused<Code::invalid_input, "notInPalette",
                   "{color} is not in this canvas's palette. Its field palette lists the colours.">(
        color_value(color).text());
  }
  if (auto refusal = check_room_in_history(write.item)) return refusal;

  Change change{.pixel = static_cast<Pixel>(x + settings.width * y), .color = color, .time_ms = write.now_ms};
  if (write.sender.role < Role::moderator) {
    const LastChange last = surface.last_change_of(write.sender.voter);
    if (auto refusal = admit_painter(write, settings, last)) return refusal;
    change.painter = write.sender.voter;
    change.link = last.stamp;
  }
  write.answer.object(3).text("seq").natural(write.world.seq()).text("paintedAtMs").integer(write.now_ms);
  write.answer.text("readyAtMs").integer(write.now_ms + (change.painter ? settings.cooldown_ms : 0));
  if (settings.is_public) write.announce(spell_pixel(write.body));
  surface.apply(write.item, change);
  return {};
}

Refusal check_area(View fill, View /*given*/) {
  const int64_t width = fill["width"].integer();
  const int64_t height = fill["height"].integer();
  if (width * height <= limits::fill_pixels) return {};
  return refused<Code::too_large, "fillTooLarge",
                 "That rectangle has {pixels} pixels, and a fill at most {most}. Fill it in parts.">(
      width * height, limits::fill_pixels);
}

Refusal apply_fill(Write& write) {
  auto body = write.body.items();
  const int64_t left = body.take().integer();
  const int64_t top = body.take().integer();
  const int64_t width = body.take().integer();
  const int64_t height = body.take().integer();
  Change change{.action = Action::fill, .color = static_cast<Color>(body.take().integer()), .time_ms = write.now_ms};
  Surface& surface = surface_of(write.item);
  if (auto refusal = surface.settings().check_inside(left, top, width, height)) return refusal;
  if (auto refusal = check_room_in_history(write.item)) return refusal;

  const int64_t row_pixels = surface.settings().width;
  for (int64_t y = top; y < top + height; ++y) {
    for (int64_t x = left; x < left + width; ++x) {
      change.pixel = static_cast<Pixel>(x + row_pixels * y);
      const bool erases_nothing = change.color == unpainted && surface.at(change.pixel).color == unpainted;
      if (!erases_nothing) surface.apply(write.item, change);
    }
  }
  // A batch that changes nothing gets no number.
  const LogIndex changes = write.item.log_size();
  const bool is_changed = changes > 0 && write.item.entry(changes - 1).seq == write.world.seq();
  const Seq seq = write.world.seq() - (is_changed ? 0 : 1);
  write.answer.value(Value::object({{"seq", seq}, {"pixels", width * height}}));
  return {};
}

}  // namespace

Fields position_fields() {
  const Shape coordinate = shape::integer(0, limits::longest_side - 1);
  return {{"x", coordinate, is::required}, {"y", coordinate, is::required}};
}

WriteRoute pixel_route() {
  using namespace shape;
  return WriteRoute{"POST",
                    "/api/canvases/:id/pixels",
                    "Paint a pixel",
                    Need::voter,
                    object(position_fields() + Fields{{"color", color_shape(), is::required}}).named("NewPixel"),
                    object({seq_field(), {"paintedAtMs", count(), is::required}, {"readyAtMs", count(), is::required}})
                        .named("Painted"),
                    on_item<apply_pixel>}
      .packed_by(pack_paint, spell_pixel)
      .light();
}

WriteRoute fill_route() {
  using namespace shape;
  const Shape side = integer(1, limits::longest_side);
  const Fields fill =
      position_fields() + Fields{{"width", side, is::required},
                                 {"height", side, is::required},
                                 {"color", color_shape(), is::required | is::clearable, "`null` erases"}};
  return WriteRoute{"POST",
                    "/api/canvases/:id/fills",
                    "Fill or erase a rectangle",
                    Need::moderator,
                    object(fill).checked_by(check_area).named("NewFill"),
                    object({seq_field(), {"pixels", integer(1, limits::fill_pixels), is::required}}).named("Filled"),
                    on_item<apply_fill>}
      .packed_by(pack_paint)
      .upkeep([](View body) { return !body["color"].is_null(); });
}

Shape own_state_shape() {
  using namespace shape;
  return object({{"painter", string(), is::required},
                 {"banned", flag(), is::required},
                 {"paintedAtMs", count().or_null(), is::required},
                 {"readyAtMs", count().or_null(), is::required},
                 {"retryAfterMs", count(), is::required},
                 seq_field()})
      .named("CanvasMe");
}

Value own_state(const Query& query) {
  const Pseudonym& voter = query.reader.voter;
  Surface& surface = surface_of(query.item);
  const LastChange last = surface.last_change_of(voter);
  const auto once_painted = [&](int64_t time_ms) { return last.stamp != 0 ? Value(time_ms) : Value(); };
  return Value::object({{"painter", painter_value(voter)},
                        {"banned", is_banned(query.item, voter)},
                        {"paintedAtMs", once_painted(last.time_ms)},
                        {"readyAtMs", once_painted(last.time_ms + surface.settings().cooldown_ms)},
                        {"retryAfterMs", wait_ms(surface.settings(), last, query.world.now_ms())}});
}

}  // namespace plenum::canvas
