#include "kinds/canvas/canvas.h"

#include <array>

#include "kinds/canvas/bans.h"
#include "kinds/canvas/catch_up.h"
#include "kinds/canvas/image.h"
#include "kinds/canvas/inspection.h"
#include "kinds/canvas/painting.h"
#include "kinds/canvas/rollback.h"
#include "kinds/canvas/surface.h"
#include "kinds/routes.h"

namespace plenum::canvas {
namespace {

Refusal apply_settings(Write& write) {
  set_item_settings(write.item, Value(write.body), write.now_ms);
  return {};
}

constexpr std::array writes{
    WriteRoute{"POST", "/api/canvases", "Create a canvas", Need::creation, 201, validate_settings<read_settings, true>,
               apply_creation},
    upkeep({"PATCH", "/api/canvases/:id", "Change a canvas's settings, or freeze it", Need::host, 200,
            validate_settings<read_settings, false>, on_item<apply_settings>}),
    WriteRoute{"DELETE", "/api/canvases/:id", "Delete a canvas", Need::host, 200, validate_nothing,
               on_item<apply_deletion>},
    key_rotation("/api/canvases/:id/keys/rotate"),
    light({"POST", "/api/canvases/:id/pixels", "Paint a pixel", Need::voter, 200, validate_pixel, on_item<apply_pixel>,
           nullptr, "", spell_pixel}),
    upkeep({"POST", "/api/canvases/:id/fills", "Fill or erase a rectangle", Need::moderator, 200, validate_fill,
            on_item<apply_fill>},
           [](View body) { return !body["color"].is_null(); }),
    upkeep({"POST", "/api/canvases/:id/bans", "Ban a painter, lift a ban, or roll back their pixels", Need::moderator,
            200, validate_ban, on_item<apply_ban>}),
};

constexpr std::array reads{
    ReadRoute{"/api/canvases/:id", "A canvas's settings", serve_fields},
    ReadRoute{"/api/canvases/:id/image.png", "A canvas as an image", serve_image, "image/png"},
    ReadRoute{"/api/canvases/:id/pixel", "The painter and history of the pixel at x and y", serve_pixel_history},
    ReadRoute{"/api/canvases/:id/bans", "The banned painters", serve_bans},
    ReadRoute{"/api/canvases/:id/history.csv", "Every change to a canvas", serve_csv, "text/csv"},
};

Error needs_key(std::string_view whose) {
  return refused<Code::forbidden, "keyNeeded", "Reading this takes {whose} key.">(whose);
}

class Canvas : public Kind {
 public:
  std::string_view name() const override { return "canvas"; }
  std::span<const WriteRoute> write_routes() const override { return writes; }
  std::span<const ReadRoute> read_routes() const override { return reads; }

  Value read_settings(Input& input) const override { return canvas::read_settings(input, true); }
  Refusal create(Item& item, const Value& settings, int64_t now_ms) const override {
    set_item_settings(item, initial_fields(settings, !item.fields()["_room"].is_null()), now_ms);
    return {};
  }
  Value settings_of(const Item& item) const override { return copied_settings(item.fields()); }
  void wake(World& world, Item& item) const override { continue_rollbacks(item, world.now_ms()); }

  bool streams(std::string_view part) const override { return part == pixels_part; }
  Result<Value> query(const Query& query) const override {
    const std::string_view name = query.name;
    if (query.part == pixels_part) return pixels_since(query);
    if (name == "me") return own_state(query);
    if (name == "_outline") return outline(query);
    if (name == "_blocks") return block_page(query);
    if (name == "_changed") return changed_page(query);
    if (name == "pixel" || name == "bans") {
      if (!query.reader.moderates()) return needs_key("the host's or a moderator's");
      return name == "pixel" ? pixel_history(query) : list_bans(query);
    }
    if (name != "_csv") return Value();
    if (!query.reader.is_host()) return needs_key("the host's");
    return csv_page(query);
  }
};

}  // namespace

const Kind& kind() {
  static const Canvas instance;
  return instance;
}

}  // namespace plenum::canvas
