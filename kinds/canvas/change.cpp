#include "kinds/canvas/change.h"

#include <array>

#include "common/encoding.h"

namespace plenum::canvas {

std::string_view name_of(Action action) {
  constexpr std::array<std::string_view, 3> names{"paint", "fill", "rollback"};
  return names.at(static_cast<size_t>(action));
}

void pack(Packer& out, const Change& change) {
  out.array(7);
  if (change.painter) {
    out.bytes(change.painter.view());
  } else {
    out.null();
  }
  out.natural(static_cast<uint64_t>(change.action)).natural(change.pixel).integer(change.color);
  out.integer(change.time_ms).natural(change.under).natural(change.link);
}

Value painter_value(const Pseudonym& painter) { return painter ? Value(to_hex(painter.view())) : Value(); }

Pseudonym parse_painter(std::string_view text) { return Pseudonym::from(from_hex(text).value_or("")); }

Change History::unpack(std::string_view packed) {
  auto parts = document_.unpack(packed).items();
  return {.painter = Pseudonym::from(parts.take().text()),
          .action = static_cast<Action>(parts.take().integer()),
          .pixel = static_cast<Pixel>(parts.take().integer()),
          .color = static_cast<Color>(parts.take().integer()),
          .time_ms = parts.take().integer(),
          .under = static_cast<Stamp>(parts.take().integer()),
          .link = static_cast<Stamp>(parts.take().integer())};
}

Change History::at(Stamp stamp) { return unpack(item_.entry(stamp - 1).packed); }

void History::scan(Stamp after, size_t count, const std::function<void(Stamp, const Change&)>& visit) {
  if (count == 0 || after >= item_.log_size()) return;
  item_.scan_log(after, [&](const LogEntry& entry) {
    visit(entry.index + 1, unpack(entry.packed));
    return --count > 0;
  });
}

Stamp History::stamp_at(Seq seq) const {
  Stamp low = 0;
  Stamp high = item_.log_size();
  while (low < high) {
    const LogIndex middle = low + (high - low) / 2;
    if (item_.entry(middle).seq <= seq) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace plenum::canvas
