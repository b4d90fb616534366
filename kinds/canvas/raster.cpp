#include "kinds/canvas/raster.h"

#include <png.h>

#include <memory>

#include "kinds/canvas/surface.h"

namespace plenum::canvas {

void Raster::clear() { rgb_.assign(pixel_count() * rgb_bytes, '\xFF'); }

// The last block reaches past the last pixel.
void Raster::copy(uint64_t first_pixel, std::string_view colors) {
  if (first_pixel >= pixel_count()) return;
  colors.copy(&rgb_[first_pixel * rgb_bytes], rgb_.size() - first_pixel * rgb_bytes);
}

void Raster::copy_blocks(View page) {
  for (const View block : page["blocks"].items()) copy(block.at(0).natural() * block_pixels, block.at(1).text());
}

void Raster::copy_changed(View page) {
  const std::string_view colors = page["colors"].text();
  size_t offset = 0;
  for (const View pixel : page["pixels"].items()) {
    copy(pixel.natural(), colors.substr(offset, rgb_bytes));
    offset += rgb_bytes;
  }
}

std::string Raster::to_png() const noexcept {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = width_,
                  .height = height_,
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  try {
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&image, bytes.get(), &size, 0, rgb_.data(), 0, nullptr) == 0) return {};
    return {bytes.get(), size};
  } catch (const std::bad_alloc&) {
    return {};
  }
}

}  // namespace plenum::canvas
