// A canvas's history is its log: one entry for each change to one pixel.
#pragma once

#include <cstdint>
#include <string_view>

#include "common/packer.h"
#include "kinds/canvas/color.h"
#include "kinds/item.h"

namespace plenum::canvas {

// x + width * y.
using Pixel = uint32_t;
// A change's place in the history, counted from 1, so that 0 is "none". The larger stamp wins.
using Stamp = uint32_t;

// The numbers are stored.
enum class Action : uint8_t { paint, fill, rollback };
std::string_view name_of(Action action);

// Changes link backwards, so a pixel's or a painter's history is read without a search.
struct Change {
  Pseudonym painter;  // none for a host or a moderator
  Action action = Action::paint;
  Pixel pixel = 0;
  Color color = unpainted;
  int64_t time_ms = 0;
  Stamp under = 0;  // the change before it on this pixel
  Stamp link = 0;   // for a rollback the change that it shows again, otherwise the painter's change before it
};

void pack(Packer& out, const Change& change);

// Hexadecimal, which no spreadsheet takes for a formula; or null for none.
Value painter_value(const Pseudonym& painter);
// None if the text is no painter.
Pseudonym parse_painter(std::string_view text);

// Reads one canvas's changes.
class History {
 public:
  explicit History(const Item& item) : item_(item) {}

  Change at(Stamp stamp);
  // Visits up to `count` changes that come after `after`, in order.
  void scan(Stamp after, size_t count, const std::function<void(Stamp, const Change&)>& visit);
  // The last change that was committed by `seq`.
  Stamp stamp_at(Seq seq) const;

 private:
  Change unpack(std::string_view packed);

  const Item& item_;
  Document document_;
};

}  // namespace plenum::canvas
