#include "kinds/canvas/surface.h"

#include <rapidcheck.h>

#include <algorithm>

#include "common/encoding.h"
#include "kinds/canvas/canvas.h"
#include "kinds/canvas/limits.h"
#include "kinds/canvas/rollback.h"
#include "storage/items.h"
#include "tests/support/catch.h"
#include "tests/support/folder.h"
#include "tests/support/generators.h"

namespace plenum::canvas {
namespace {

constexpr std::string_view canvas_id = "c123456789012345";

Pseudonym painter_number(int number) {
  return Pseudonym::from(digest_of(std::to_string(number)).view().substr(0, sizeof(Pseudonym)));
}

// One canvas on a real store, beside a naive model that keeps every layer of paint.
class Easel {
 public:
  Easel(int width, int height) : store_(folder_.path), layers_(static_cast<size_t>(width * height)) {
    store_.begin_writing();
    items_.emplace(store_, progress_);
    items_->begin_batch(now_ms_);
    items_->create(kind(), canvas_id).set("", Value::object({{"width", width}, {"height", height}}));
  }

  Item& item() { return *items_->find(canvas_id); }
  Surface& surface() { return surface_of(item()); }
  bool rolling_back() { return item().fields()["rollbacks"].integer() > 0; }

  void paint(int painter, Pixel pixel, Color color) {
    const Pseudonym name = painter_number(painter);
    const Stamp earlier = surface().last_change_of(name).stamp;
    surface().apply(item(), {.painter = name, .pixel = pixel, .color = color, .time_ms = now_ms_, .link = earlier});
    layers_[pixel].push_back({painter, color});
    last_changes_[painter] = {item().log_size(), now_ms_};
  }

  bool roll_back(int painter) {
    for (auto& layers : layers_) std::erase_if(layers, [&](const Layer& layer) { return layer.painter == painter; });
    return start_rollback(item(), painter_number(painter), now_ms_);
  }

  // With `restart`, nothing in memory is kept.
  void next_batch(bool restart) {
    items_->finish_batch(diffs_);
    if (restart) items_.emplace(store_, progress_);
    items_->begin_batch(now_ms_ += limits::rollback_pause_ms);
  }

  bool agrees_with_model() {
    while (rolling_back()) next_batch(true);
    std::vector<Register> block;
    for (Pixel pixel = 0; pixel < layers_.size(); ++pixel) {
      if (pixel % block_pixels == 0) block = surface().block(pixel / block_pixels);
      block.resize(block_pixels);
      const Color expected = layers_[pixel].empty() ? unpainted : layers_[pixel].back().color;
      if (surface().at(pixel).color != expected || block[pixel % block_pixels].color != expected) return false;
    }
    return std::all_of(last_changes_.begin(), last_changes_.end(), [&](const auto& entry) {
      const LastChange held = surface().last_change_of(painter_number(entry.first));
      return held.stamp == entry.second.stamp && held.time_ms == entry.second.time_ms;
    });
  }

 private:
  struct Layer {
    int painter;
    Color color;
  };

  TemporaryFolder folder_;
  Store store_;
  Progress progress_;
  DiffLog diffs_{store_, progress_, {1 << 20, 1000}};
  std::optional<Items> items_;
  int64_t now_ms_ = 1'000'000;
  std::vector<std::vector<Layer>> layers_;
  std::map<int, LastChange> last_changes_;
};

TEST_CASE("A pixel's register ends the same in whatever order, and however often, its changes arrive") {
  CHECK(rc::check([](const std::vector<uint16_t>& stamps) {
    Register forwards;
    Register backwards_twice;
    for (const uint16_t stamp : stamps) forwards.merge({stamp, stamp * 7});
    for (int round = 0; round < 2; ++round) {
      for (auto stamp = stamps.rbegin(); stamp != stamps.rend(); ++stamp) backwards_twice.merge({*stamp, *stamp * 7});
    }
    RC_ASSERT(forwards == backwards_twice);
    for (const uint16_t stamp : stamps) RC_ASSERT(forwards.stamp >= stamp);
  }));
}

TEST_CASE("Any mix of painting, rollbacks and restarts leaves what a naive stack of layers shows") {
  CHECK(rc::check([] {
    Easel easel(100, 90);
    for (int step = below(40); step > 0; --step) {
      const int painter = below(4);
      const int choice = below(4);
      if (choice == 0) {
        easel.roll_back(painter);
      } else if (choice == 1) {
        easel.next_batch(below(2) == 0);
      } else {
        // Strokes share a few pixels in every block.
        const int start = below(300);
        for (int dot = below(300); dot >= 0; --dot) {
          easel.paint(painter, (start + dot) % 300 * 30, step * 1000 + dot);
        }
      }
    }
    RC_ASSERT(easel.agrees_with_model());
    easel.next_batch(true);
    RC_ASSERT(easel.agrees_with_model());
  }));
}

TEST_CASE("Pixels and cooldowns survive a restart after the log has outgrown the tail that is replayed") {
  Easel easel(200, 200);
  for (int change = 0; change < 150'000; ++change) {
    // The first painters and pixels are never touched again, so only their records can know of them.
    const bool early = change < 1000;
    easel.paint(early ? change : 1000 + change % 5000, early ? change : 1000 + change * 7919 % 39'000, change);
  }
  easel.next_batch(true);
  CHECK(easel.agrees_with_model());
}

TEST_CASE("A long rollback goes in bounded steps, and spares what is painted meanwhile") {
  constexpr int length = 3 * limits::rollback_steps;
  Easel easel(200, 200);
  easel.paint(1, 0, 0xFF0000);
  for (int pixel = 0; pixel < length; ++pixel) easel.paint(2, pixel, 0);
  const LogIndex before = easel.item().log_size();
  CHECK_FALSE(easel.roll_back(2));
  CHECK(easel.item().log_size() - before == limits::rollback_steps);

  easel.paint(3, 1, 0x0000FF);
  easel.paint(2, 2, 0x00FF00);
  easel.paint(4, 3, 0x00FFFF);
  CHECK_FALSE(easel.roll_back(4));
  CHECK(easel.agrees_with_model());
}

TEST_CASE("A rollback keeps its place deep under one pixel") {
  Easel easel(1, 1);
  easel.paint(1, 0, 0xFF0000);
  for (int layer = 0; layer < 2 * limits::rollback_steps; ++layer) easel.paint(2, 0, layer);
  CHECK_FALSE(easel.roll_back(2));
  CHECK(easel.agrees_with_model());
  CHECK(easel.surface().at(0).color == 0xFF0000);
}

}  // namespace
}  // namespace plenum::canvas
