// One canvas's PNG in a gateway, and the requests that wait for a newer one.
//
// One refresh runs at a time, with the rights of the first who waits. It copies the blocks if it has to, then the
// pixels changed since until none is left, which puts the whole raster at one seq, and then encodes on another thread.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "kinds/canvas/change.h"
#include "kinds/canvas/raster.h"
#include "kinds/read.h"

namespace plenum::canvas {

// A request whose rights have been checked.
struct ImageRequest {
  ExchangePointer exchange;
  int64_t arrived_ms = 0;  // on the steady clock
  Stamp newest = 0;        // the canvas's newest change when it arrived
  Seq least_seq = 0;
};

class Picture : public std::enable_shared_from_this<Picture> {
 public:
  explicit Picture(Raster raster) : raster_(std::move(raster)) {}

  // Answers now, or once an image is new enough.
  void serve(ImageRequest request);
  bool busy() const { return !waiting_.empty(); }

 private:
  struct Image {
    std::shared_ptr<const std::string> png;
    Stamp stamp = 0;
    Seq seq = 0;
    int64_t read_ms = 0;  // it holds every change made before this
    uint64_t number = 0;
  };

  bool try_reply(const ImageRequest& request) const;
  void refresh();
  void read(Value request, Exchange::Then then);
  void read_blocks(int64_t from, std::optional<Stamp> began_at);
  void read_changed();
  void encode(Image image);
  void fail_first(const Error& error);

  Raster raster_;
  std::optional<Stamp> raster_stamp_;  // it lacks no change up to this one; none until all blocks are copied
  Image image_;
  std::deque<ImageRequest> waiting_;
};

}  // namespace plenum::canvas
