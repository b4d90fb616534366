#include "kinds/canvas/surface.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstring>

#include "common/encoding.h"

namespace plenum::canvas {
namespace {

// By a pseudonym's first byte, so that a group's records are neighbours.
constexpr uint32_t painter_groups = 256;
uint32_t group_of(const Pseudonym& painter) { return static_cast<uint8_t>(painter.bytes[0]); }

std::string block_key(uint32_t number) { return 'B' + to_key(number); }
std::string painter_key(const Pseudonym& painter) { return std::string("P").append(painter.view()); }

// Of `count` parts that take turns, whether `part` has been written out since `stamp`, when the newest is `newest`.
bool is_written(Stamp stamp, uint32_t part, uint32_t count, Stamp newest) {
  const int64_t turn = newest / changes_per_turn;
  const int64_t turns_ago = (turn + count - part) % count;
  return stamp <= (turn - turns_ago) * changes_per_turn;
}

}  // namespace

struct Surface::Notes {
  std::vector<absl::flat_hash_map<Pixel, Register>> blocks;
  std::array<absl::flat_hash_map<Pseudonym, LastChange, Pseudonym::Hash>, painter_groups> groups;
};

Surface::Surface(const Item& item)
    : item_(item),
      settings_(item.fields()),
      settings_revision_(item.revision()),
      block_count_((settings_.width * settings_.height + block_pixels - 1) / block_pixels),
      notes_(std::make_unique<Notes>()) {
  notes_->blocks.resize(block_count_);
  const Stamp newest = item.log_size();
  const uint32_t tail = std::min(newest, std::max(block_count_, painter_groups) * changes_per_turn);
  History(item).scan(newest - tail, tail, [&](Stamp stamp, const Change& change) {
    if (!is_written(stamp, change.pixel / block_pixels, block_count_, newest)) note_pixel(stamp, change);
    if (!is_written(stamp, group_of(change.painter), painter_groups, newest)) note_painter(stamp, change);
  });
}

Surface::~Surface() = default;

const Settings& Surface::settings() {
  if (std::exchange(settings_revision_, item_.revision()) != item_.revision()) settings_ = Settings(item_.fields());
  return settings_;
}

Register Surface::at(Pixel pixel) const {
  const auto& noted = notes_->blocks[pixel / block_pixels];
  if (const auto found = noted.find(pixel); found != noted.end()) return found->second;
  Register held;
  if (const auto stored = item_.record(block_key(pixel / block_pixels))) {
    std::memcpy(&held, stored->data() + pixel % block_pixels * sizeof held, sizeof held);
  }
  return held;
}

std::vector<Register> Surface::block(uint32_t number) const {
  const auto& noted = notes_->blocks[number];
  const auto stored = item_.record(block_key(number));
  if (!stored && noted.empty()) return {};
  std::vector<Register> registers(block_pixels);
  if (stored) std::memcpy(registers.data(), stored->data(), block_pixels * sizeof(Register));
  for (const auto& [pixel, newer] : noted) registers[pixel % block_pixels].merge(newer);
  return registers;
}

LastChange Surface::last_change_of(const Pseudonym& painter) const {
  const auto& noted = notes_->groups[group_of(painter)];
  if (const auto found = noted.find(painter); found != noted.end()) return found->second;
  const auto stored = item_.record(painter_key(painter));
  if (!stored) return {};
  return {static_cast<Stamp>(from_key(stored->substr(0, sizeof(uint64_t)))), static_cast<int64_t>(from_key(*stored))};
}

void Surface::apply(Item& item, Change change) {
  const Register before = at(change.pixel);
  change.under = before.stamp;
  pack(packer_.clear(), change);
  const Stamp stamp = item.append(packer_.view()) + 1;
  note_pixel(stamp, change);
  note_painter(stamp, change);
  if (change.color != before.color) item.stream(pixels_part, std::to_string(change.pixel), color_value(change.color));
  if (stamp % changes_per_turn == 0) write_out(item, stamp / changes_per_turn);
}

void Surface::note_pixel(Stamp stamp, const Change& change) {
  notes_->blocks[change.pixel / block_pixels][change.pixel].merge({stamp, change.color});
}

void Surface::note_painter(Stamp stamp, const Change& change) {
  if (change.painter) notes_->groups[group_of(change.painter)][change.painter] = {stamp, change.time_ms};
}

void Surface::write_out(Item& item, uint32_t turn) {
  const uint32_t number = turn % block_count_;
  if (!notes_->blocks[number].empty()) {
    const std::vector<Register> registers = block(number);
    item.put_record(block_key(number),
                    {reinterpret_cast<const char*>(registers.data()), registers.size() * sizeof(Register)});
    notes_->blocks[number] = {};
  }
  for (const auto& [painter, last] : std::exchange(notes_->groups[turn % painter_groups], {})) {
    item.put_record(painter_key(painter), to_key(last.stamp) + to_key(static_cast<uint64_t>(last.time_ms)));
  }
}

}  // namespace plenum::canvas
