#include "kinds/canvas/image.h"

#include <algorithm>
#include <list>

#include "common/clock.h"
#include "common/limits.h"
#include "kinds/canvas/limits.h"
#include "kinds/canvas/picture.h"

namespace plenum::canvas {
namespace {

class Gallery {
 public:
  // Null if there is no room.
  std::shared_ptr<Picture> picture_of(std::string_view id, View outline, int64_t now_ms) {
    const Seq era = outline["era"].natural();
    auto found =
        std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) { return kept.id == id && kept.era == era; });
    if (found == kept_.end()) {
      Raster raster(static_cast<uint32_t>(outline["width"].integer()),
                    static_cast<uint32_t>(outline["height"].integer()));
      const size_t bytes = 2 * raster.pixel_count() * rgb_bytes;  // a PNG of noise is as large as the raster
      if (!make_room(bytes, now_ms)) return nullptr;
      bytes_ += bytes;
      found = kept_.insert(found, {std::string(id), era, bytes, std::make_shared<Picture>(std::move(raster))});
    }
    found->used_ms = now_ms;
    kept_.splice(kept_.begin(), kept_, found);
    return found->picture;
  }

 private:
  struct Kept {
    std::string id;
    Seq era = 0;
    size_t bytes = 0;
    std::shared_ptr<Picture> picture;
    int64_t used_ms = 0;
  };

  bool make_room(size_t bytes, int64_t now_ms) {
    const auto fits = [&] {
      return bytes_ + bytes <= limits::image_cache_bytes && kept_.size() < limits::image_cache_canvases;
    };
    for (auto kept = kept_.end(); kept != kept_.begin();) {
      --kept;
      if (fits() && now_ms - kept->used_ms < plenum::limits::idle_item_ms) break;
      if (kept->picture->busy()) continue;
      bytes_ -= kept->bytes;
      kept = kept_.erase(kept);
    }
    return fits();
  }

  std::list<Kept> kept_;  // the most recently used first
  size_t bytes_ = 0;
};

Gallery& gallery_in(std::any& memory) {
  return memory.has_value() ? std::any_cast<Gallery&>(memory) : memory.emplace<Gallery>();
}

void serve_image(const ExchangePointer& exchange) {
  ImageRequest request{
      .exchange = exchange, .arrived_ms = steady_ms(), .least_seq = exchange->parameters()["seq"].natural()};
  exchange->read(exchange->query("_outline"), [request](View outline) mutable {
    Exchange& asker = *request.exchange;
    const auto picture = gallery_in(asker.memory()).picture_of(asker.id(), outline, request.arrived_ms);
    if (!picture)
      return asker.fail(
          refused<Code::unavailable, "imagesBusy", "Too many images are being made. Try again shortly.">().retry_after(
              1000));
    request.newest = static_cast<Stamp>(outline["stamp"].integer());
    // A recent image will do for the audience, but a moderator's must lack what they have just removed.
    if (outline["moderates"].flag()) request.least_seq = std::max<Seq>(request.least_seq, outline["seq"].natural());
    picture->serve(request);
  });
}

}  // namespace

ReadRoute image_route() {
  return {"/api/canvases/:id/image.png", "A canvas as an image", serve_image, file("image/png"),
          shape::object({{"seq", shape::count(), 0, "the image is no older than this"}})};
}

}  // namespace plenum::canvas
