// The items in use, and what the current batch has done to them.
#pragma once

#include <memory>
#include <vector>

#include "common/id_map.h"
#include "storage/diff_log.h"
#include "storage/stored_item.h"

namespace plenum {

// Under it the home has a record for each item that has been set aside, which holds the reason.
constexpr std::string_view damaged_prefix = "#damaged";

class Items final : public World {
 public:
  Items(Store& store, const Progress& progress) : store_(store), progress_(progress) {}

  StoredItem* find(std::string_view id) override;
  StoredItem* find_even_damaged(std::string_view id) override;
  StoredItem& home() override { return *find(home_id); }
  Seq seq() const override { return progress_.seq + (writing_ ? 1 : 0); }
  bool has_had(Seq seq) const override { return progress_.has_had(seq); }
  Seq era() const override { return progress_.jumps.empty() ? progress_.restored_at : progress_.jumps.back().second; }
  int64_t now_ms() const override { return now_ms_; }

  void begin_reading(int64_t now_ms) { now_ms_ = now_ms; }
  // Wakes the items whose time has come.
  void begin_batch(int64_t now_ms);
  // Returns the batch's diff, or nothing if it changed nothing.
  std::string finish_batch(DiffLog& diffs);

  StoredItem& create(const Kind& kind, std::string_view id);
  void set_aside(std::string_view id, std::string_view reason);
  // From the items' own records.
  void rebuild_deadlines();
  void touch(StoredItem& item) { touched_.push_back(&item); }
  // At the end of the batch, earlier diffs lose this field.
  void forget(DiffLog::Field field) { forgotten_.push_back(std::move(field)); }
  // The socket whose request is being applied.
  bus::Origin origin() const { return origin_; }
  void set_origin(bus::Origin origin) { origin_ = origin; }

  // The earliest time given to Item::wake_at, or 0.
  int64_t next_deadline_ms() const;
  // The first item whose id comes after this one, or nothing.
  std::string id_after(std::string_view id) const;
  // When a write last changed the item, or one in its room, rounded up to a second. It does not load the item.
  int64_t changed_ms(std::string_view id) const;
  // Drops from memory what has not been used for a while. Not during a batch.
  void evict_idle(int64_t steady_now_ms);

 private:
  void note_public_items();
  void note_change(StoredItem& item);
  StoredItem& hold(const Kind& kind, std::string_view id, Value fields);

  Store& store_;
  const Progress& progress_;
  IdMap<std::unique_ptr<StoredItem>, std::string_view> held_;  // keys point into the items
  std::vector<StoredItem*> touched_;
  std::vector<DiffLog::Field> forgotten_;
  bus::Origin origin_ = 0;
  int64_t now_ms_ = 0;
  int64_t steady_now_ms_ = 0;
  bool writing_ = false;
};

}  // namespace plenum
