// What a canvas's history adds up to: a last-writer-wins register for each pixel, and each painter's last change.
//
// Writing both for every change would rewrite random pages. So a change is only appended to the log and noted in
// memory. Every `changes_per_turn` changes, one block of pixels and one group of painters take their turn to be written
// out. Whose turn it is follows from the log's length, so the notes can always be rebuilt from the log's tail.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "kinds/canvas/change.h"
#include "kinds/canvas/settings.h"

namespace plenum::canvas {

// The part of the streamed node.
constexpr std::string_view pixels_part = "/pixels";
// A block is a run of consecutive pixels.
constexpr uint32_t block_pixels = 4096;
constexpr uint32_t changes_per_turn = 512;

// Stored as it stands in memory.
struct Register {
  Stamp stamp = 0;
  Color color = unpainted;

  void merge(const Register& other) {
    if (other.stamp > stamp) *this = other;
  }
  bool operator==(const Register& other) const = default;
};

struct LastChange {
  Stamp stamp = 0;  // 0 for someone who has not painted
  int64_t time_ms = 0;
};

class Surface : public ItemCache {
 public:
  explicit Surface(const Item& item);
  ~Surface() override;

  // Valid until the item's own node changes.
  const Settings& settings();
  uint32_t block_count() const { return block_count_; }

  Register at(Pixel pixel) const;
  // All `block_pixels` registers, or none if nothing in the block was ever painted.
  std::vector<Register> block(uint32_t number) const;
  LastChange last_change_of(const Pseudonym& painter) const;

  // Adds the change to the history and to the diff, and sets its `under`. `item` is the one that this belongs to.
  void apply(Item& item, Change change);

 private:
  struct Notes;

  void note_pixel(Stamp stamp, const Change& change);
  void note_painter(Stamp stamp, const Change& change);
  void write_out(Item& item, uint32_t turn);

  const Item& item_;
  Settings settings_;
  uint64_t settings_revision_;
  uint32_t block_count_;
  std::unique_ptr<Notes> notes_;
  Packer packer_;
};

inline Surface& surface_of(const Item& item) { return item.cache<Surface>(); }

}  // namespace plenum::canvas
