#include "storage/memos.h"

#include "common/encoding.h"
#include "common/flat_map.h"
#include "common/limits.h"

namespace plenum {
namespace {

// A row is a run of these, each followed by its answer, and then the row's time as a key.
struct Stored {
  bus::Memo memo;
  uint32_t answer_size;
};

struct Place {
  uint32_t row;  // the low bits of its number
  uint32_t offset;
};

Stored stored_at(std::string_view row, size_t offset) {
  Stored stored{};
  std::memcpy(&stored, row.data() + offset, sizeof stored);
  return stored;
}

template <typename Visit>
size_t for_each_in(std::string_view row, Visit visit) {
  size_t count = 0;
  for (size_t offset = 0; offset + sizeof(uint64_t) < row.size(); ++count) {
    const Stored stored = stored_at(row, offset);
    visit(stored.memo.key, static_cast<uint32_t>(offset));
    offset += sizeof stored + stored.answer_size;
  }
  return count;
}

}  // namespace

struct Memos::Index : FlatMap<bus::Memo::Key, Place> {};

Memos::Memos(Store& store) : store_(store), index_(std::make_unique<Index>()) {
  store_.scan(Table::memos, "", "", [&](std::string_view key, std::string_view row) {
    const uint64_t number = from_key(key);
    const size_t count = for_each_in(row, [&](const bus::Memo::Key& memo, uint32_t offset) {
      index_->add(memo, Place{static_cast<uint32_t>(number), offset});
    });
    rows_.push_back({number, static_cast<int64_t>(from_key(row)), count});
    open_number_ = number + 1;
    return true;
  });
}

Memos::~Memos() = default;

std::optional<Memos::Earlier> Memos::find(const bus::Memo& memo) const {
  const Place* found = index_->find(memo.key);
  if (found == nullptr) return std::nullopt;
  const Place place = *found;
  const uint32_t rows_ago = static_cast<uint32_t>(open_number_) - place.row;
  const std::string_view row =
      rows_ago == 0 ? open_.view() : *store_.get(Table::memos, to_key(open_number_ - rows_ago));
  const Stored stored = stored_at(row, place.offset);
  return Earlier{stored.memo.check == memo.check, row.substr(place.offset + sizeof stored, stored.answer_size)};
}

void Memos::expect(const bus::Memo::Key& key) const { index_->prefetch(key); }

void Memos::remember(const bus::Memo& memo, std::string_view answer) {
  index_->add(memo.key, Place{static_cast<uint32_t>(open_number_), static_cast<uint32_t>(open_.size())});
  const Stored stored{memo, static_cast<uint32_t>(answer.size())};
  open_.write(reinterpret_cast<const char*>(&stored), sizeof stored);
  open_.append(answer);
  ++open_count_;
}

void Memos::finish_batch(int64_t elapsed_ms) {
  if (open_count_ > 0) {
    open_.append(to_key(static_cast<uint64_t>(elapsed_ms)));
    store_.put(Table::memos, to_key(open_number_), open_.view());
    rows_.push_back({open_number_++, elapsed_ms, std::exchange(open_count_, 0)});
    open_.clear();
  }
  // A minute's grace covers a clock that has stepped forward.
  const int64_t oldest_kept_ms = elapsed_ms - limits::memo_lifetime_ms - 60'000;
  while (!rows_.empty() &&
         (rows_.front().elapsed_ms < oldest_kept_ms || index_->size() - rows_.front().count >= limits::memo_count)) {
    const std::string key = to_key(rows_.front().number);
    const std::string_view row = *store_.get(Table::memos, key);
    for_each_in(row, [&](const bus::Memo::Key& memo, uint32_t) { expect(memo); });
    for_each_in(row, [&](const bus::Memo::Key& memo, uint32_t) { index_->erase(memo); });
    store_.erase(Table::memos, key);
    rows_.pop_front();
  }
}

}  // namespace plenum
