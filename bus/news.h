// What storage tells every gateway after a commit, and as its heartbeat. These types read it in place.
//
//   news           [newest seq, next deadline or 0, [diff...], [announcement...]]
//   diff           [seq, time, [item change...]], which is also how the diff log stores it
//   item change    [id, fate, [node change...], index of the first entry, entries, origin of the entries]
//   node change    [part, patch or null if removed, origin, the seq that a derived node covers or 0]
//   announcement   [route number, node id, body]
//
// The gateway that sent a batch also gets answers: [[lane, counter, bytes of an array of answers, costs]...],
// with null in place of the bytes if the batch could not be written, and in place of the answer to a read that storage
// did not get to. Empty news is a replica's way to say that it is
// not serving.
#pragma once

#include "bus/batch.h"
#include "kinds/item.h"

namespace plenum::bus {

enum class Fate : uint8_t { changed, deleted, deleted_public };

struct NodeChange {
  explicit NodeChange(View packed) : NodeChange(packed.items()) {}
  std::string_view part;
  View patch;  // of a streamed node, a field may come more than once: the last holds
  Origin origin;
  Seq covers;

 private:
  explicit NodeChange(View::Range<View> in)
      : part(in.take().text()), patch(in.take()), origin(in.take().natural()), covers(in.take().natural()) {}
};

struct ItemChange {
  explicit ItemChange(View packed) : ItemChange(packed.items()) {}
  std::string_view id;
  Fate fate;
  View nodes;
  LogIndex first_index;
  std::string_view entries;  // as in `log_page`
  Origin entries_origin;

 private:
  explicit ItemChange(View::Range<View> in)
      : id(in.take().text()),
        fate(static_cast<Fate>(in.take().natural())),
        nodes(in.take()),
        first_index(static_cast<LogIndex>(in.take().natural())),
        entries(in.take().text()),
        entries_origin(in.take().natural()) {}
};

struct Diff {
  explicit Diff(View packed) : seq(packed.at(0).natural()), time_ms(packed.at(1).integer()), items(packed.at(2)) {}
  Seq seq;
  int64_t time_ms;
  View items;
};

struct News {
  explicit News(View packed)
      : seq(packed.at(0).natural()),
        deadline_ms(packed.at(1).integer()),
        diffs(packed.at(2)),
        announcements(packed.at(3)) {}
  // A reader that is not at this number has missed something.
  Seq seq_before() const { return seq - diffs.size(); }

  Seq seq;
  int64_t deadline_ms;
  View diffs;
  View announcements;
};

}  // namespace plenum::bus
