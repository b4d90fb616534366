#include "kinds/canvas/picture.h"

#include <algorithm>
#include <atomic>

#include "common/clock.h"
#include "kinds/canvas/limits.h"

namespace plenum::canvas {
namespace {

// Copying a block costs about this much less for each pixel than copying a change.
constexpr size_t block_advantage = 32;

uint64_t next_encoding_number() {
  static std::atomic<uint64_t> count = 0;
  return ++count;
}

}  // namespace

void Picture::serve(ImageRequest request) {
  if (try_reply(request)) return;
  waiting_.push_back(std::move(request));
  if (waiting_.size() == 1) refresh();
}

bool Picture::try_reply(const ImageRequest& request) const {
  if (!image_.png) return false;
  const bool recent = image_.read_ms >= request.arrived_ms - limits::image_reuse_ms && image_.seq >= request.least_seq;
  if (!recent && image_.stamp < request.newest) return false;
  request.exchange->add_header("Plenum-Seq", std::to_string(image_.seq));
  request.exchange->add_header("Plenum-Encoding", std::to_string(image_.number));
  request.exchange->reply("image/png", image_.png);
  return true;
}

void Picture::refresh() {
  if (waiting_.empty()) return;
  const size_t worth_copying = std::max<size_t>(limits::changes_per_page, raster_.pixel_count() / block_advantage);
  if (raster_stamp_ && waiting_.back().newest <= *raster_stamp_ + worth_copying) return read_changed();
  raster_stamp_.reset();
  raster_.clear();
  read_blocks(0, std::nullopt);
}

// Its callbacks keep this alive.
void Picture::read(Value request, Exchange::Then then) {
  Exchange& exchange = *waiting_.front().exchange;
  exchange.read(request.add("node", exchange.id()), std::move(then),
                [self = shared_from_this()](const Error& error) { self->fail_first(error); });
}

void Picture::read_blocks(int64_t from, std::optional<Stamp> began_at) {
  read(Value::object({{"query", "_blocks"}, {"from", from}}), [this, began_at](View page) {
    raster_.copy_blocks(page);
    const auto stamp = static_cast<Stamp>(page["stamp"].integer());
    const Stamp oldest = std::min(began_at.value_or(stamp), stamp);
    if (page["next"].present()) return read_blocks(page["next"].integer(), oldest);
    raster_stamp_ = oldest;
    read_changed();
  });
}

void Picture::read_changed() {
  read(Value::object({{"query", "_changed"}, {"after", *raster_stamp_}}), [this, asked_ms = steady_ms()](View page) {
    raster_.copy_changed(page);
    raster_stamp_ = static_cast<Stamp>(page["reached"].integer());
    if (*raster_stamp_ < page["stamp"].integer()) return read_changed();
    encode({.stamp = *raster_stamp_, .seq = page["seq"].natural(), .read_ms = asked_ms});
  });
}

void Picture::encode(Image image) {
  const auto png = std::make_shared<std::string>();
  image.png = png;
  image.number = next_encoding_number();
  waiting_.front().exchange->offload(
      [this, png] { *png = raster_.to_png(); },
      [this, alive = shared_from_this(), image] {
        if (image.png->empty())
          return fail_first(refused<Code::unavailable, "imagesBusy", "The server lacks the memory for this image.">());
        image_ = image;
        for (ImageRequest& request : std::exchange(waiting_, {})) {
          if (!try_reply(request)) waiting_.push_back(std::move(request));
        }
        refresh();
      });
}

// A refusal may concern only the one whose rights were used. If storage is silent, it is silent for all.
void Picture::fail_first(const Error& error) {
  const bool concerns_all = error.code == Code::unavailable || error.code == Code::timeout;
  std::deque<ImageRequest> failed;
  do {
    failed.push_back(std::move(waiting_.front()));
    waiting_.pop_front();
  } while (concerns_all && !waiting_.empty());
  refresh();
  for (const ImageRequest& request : failed) request.exchange->fail(error);
}

}  // namespace plenum::canvas
