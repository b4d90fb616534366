// A gateway's copy of a canvas's colours.
#pragma once

#include <cstdint>
#include <string>

#include "common/view.h"

namespace plenum::canvas {

class Raster {
 public:
  Raster(uint32_t width, uint32_t height) : width_(width), height_(height) {}

  size_t pixel_count() const { return size_t{width_} * height_; }
  // Makes it white. It has no memory until then.
  void clear();
  // Take the answers of the queries "_blocks" and "_changed".
  void copy_blocks(View page);
  void copy_changed(View page);
  // Slow: for another thread. Empty if it failed.
  std::string to_png() const noexcept;

 private:
  void copy(uint64_t first_pixel, std::string_view colors);

  uint32_t width_;
  uint32_t height_;
  std::string rgb_;
};

}  // namespace plenum::canvas
