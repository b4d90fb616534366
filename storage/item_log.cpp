#include "storage/item_log.h"

#include <bit>

#include "common/encoding.h"

namespace plenum {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint32_t replaces_nothing = UINT32_MAX;
constexpr size_t chunk_bytes = 4080 - checksum_bytes;  // what one of LMDB's overflow pages holds

template <typename T>
T read_as(const char* bytes) {
  T result;
  std::memcpy(&result, bytes, sizeof result);
  return result;
}

}  // namespace

ItemLog::Chunk ItemLog::Chunk::stored(std::string_view row) {
  const auto header = read_as<ChunkHeader>(row.data());
  const char* slots = row.data() + sizeof header;
  return {header, slots, slots + header.count * sizeof(Slot)};
}

LogEntry ItemLog::Chunk::entry(LogIndex index) const {
  const char* at = slots + (index - header.first) * sizeof(Slot);
  const auto slot = read_as<Slot>(at);
  const uint32_t start = index == header.first ? 0 : read_as<Slot>(at - sizeof(Slot)).end;
  const auto replaces = slot.replaces == replaces_nothing ? std::nullopt : std::optional(slot.replaces);
  return {index, {entries + start, slot.end - start}, replaces, header.seq};
}

ItemLog::ItemLog(Store& store, std::string item) : store_(store), item_(std::move(item)) {
  const auto last = store_.last_before(Table::log, after_prefix(item_));
  if (last && last->key.starts_with(item_)) size_ = static_cast<LogIndex>(from_key(last->key) + 1);
}

LogIndex ItemLog::append(std::string_view packed, std::optional<LogIndex> replaces, Seq seq) {
  if (size_ == replaces_nothing) throw StoreFull("the log of " + item_ + " is full");
  const size_t slot_bytes = (open_slots_.size() + 1) * sizeof(Slot);
  if (sizeof(ChunkHeader) + slot_bytes + open_entries_.size() + packed.size() > chunk_bytes) flush();
  open_seq_ = seq;
  open_entries_.append(packed);
  open_slots_.push_back({static_cast<uint32_t>(open_entries_.size()), replaces.value_or(replaces_nothing)});
  return size_++;
}

void ItemLog::flush() {
  if (open_slots_.empty()) return;
  const Chunk chunk = open_chunk();
  std::string row(reinterpret_cast<const char*>(&chunk.header), sizeof chunk.header);
  row.append(chunk.slots, open_slots_.size() * sizeof(Slot)).append(open_entries_.view());
  store_.put(Table::log, item_ + to_key(size_ - 1), row);
  open_slots_.clear();
  open_entries_.clear();
}

LogEntry ItemLog::entry(LogIndex index) const {
  ensure(index < size_, "a log entry past the end was asked for");
  if (const Chunk open = open_chunk(); open.holds(index)) return open.entry(index);
  if (last_read_generation_ != store_.generation() || !last_read_.holds(index)) {
    const auto row = store_.first_from(Table::log, item_ + to_key(index));
    last_read_ = row && row->key.starts_with(item_) ? Chunk::stored(row->value) : Chunk();
    if (!last_read_.holds(index)) throw std::runtime_error("the log of " + item_ + " has a hole");
    last_read_generation_ = store_.generation();
  }
  return last_read_.entry(index);
}

void ItemLog::scan(LogIndex from, const std::function<bool(const LogEntry&)>& visit) const {
  bool more = true;
  const auto visit_chunk = [&](const Chunk& chunk) {
    for (; more && chunk.holds(from); ++from) more = visit(chunk.entry(from));
    return more;
  };
  store_.scan(Table::log, item_, to_key(from),
              [&](std::string_view, std::string_view row) { return visit_chunk(Chunk::stored(row)); });
  if (visit_chunk(open_chunk()) && from < size_) throw std::runtime_error("the log of " + item_ + " has a hole");
}

ItemLog::Chunk ItemLog::open_chunk() const {
  const auto count = static_cast<uint32_t>(open_slots_.size());
  return {{open_seq_, size_ - count, count},
          reinterpret_cast<const char*>(open_slots_.data()),
          open_entries_.view().data()};
}

}  // namespace plenum
