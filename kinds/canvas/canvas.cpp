#include "kinds/canvas/canvas.h"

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

Declaration declaration() {
  const Shape node = node_of(fields()).named("Canvas");
  Declaration canvas{"canvas", 'c', fields(), {node, shape::map(color_shape().or_null()).named("Pixels")}};
  canvas.writes = {
      creation_route("/api/canvases", "Create a canvas", creation_of(fields()).named("NewCanvas")),
      WriteRoute{"PATCH",
                 "/api/canvases/:id",
                 "Change a canvas's settings, or freeze it",
                 Need::host,
                 change_of(fields()).named("CanvasChange"),
                 {},
                 on_item<apply_settings>}
          .upkeep(),
      deletion_route("/api/canvases/:id", "Delete a canvas"),
      key_rotation_route("/api/canvases/:id/keys/rotate"),
      pixel_route(),
      fill_route(),
      ban_route(),
  };
  canvas.reads = inspection_routes();
  canvas.reads.insert(canvas.reads.begin(),
                      {{"/api/canvases/:id", "A canvas's settings", serve_fields, with_id(node)}, image_route()});
  canvas.queries = inspection_queries();
  canvas.queries.insert(canvas.queries.end(), {{since_query, pixels_since, nullptr, finish_image_link},
                                               {"me", own_state},
                                               {"_outline", outline},
                                               {"_blocks", block_page},
                                               {"_changed", changed_page}});
  canvas.me = own_state_shape();
  return canvas;
}

class Canvas : public Kind {
 public:
  Canvas() : Kind(declaration()) {}

  void settle(World& world, Item& item) const override { continue_rollbacks(item, world.now_ms()); }
  bool streams(std::string_view part) const override { return part == pixels_part; }
};

}  // namespace

const Kind& kind() {
  static const Canvas instance;
  return instance;
}

}  // namespace plenum::canvas
