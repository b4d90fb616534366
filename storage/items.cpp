#include "storage/items.h"

#include "common/clock.h"
#include "common/encoding.h"
#include "common/limits.h"
#include "kinds/home/catalogue.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr size_t most_held_items = 20'000;
constexpr int64_t crowded_idle_ms = 2000;
constexpr std::string_view changed_record = "#changed";
constexpr int most_woken_a_batch = 1000;

}  // namespace

StoredItem* Items::find(std::string_view id) {
  StoredItem* item = find_even_damaged(id);
  return item != nullptr && !item->is_damaged() ? item : nullptr;
}

StoredItem* Items::find_even_damaged(std::string_view id) {
  if (const auto found = held_.find(id); found != held_.end()) {
    found->second->used_ms = steady_now_ms_;
    return found->second->exists() ? found->second.get() : nullptr;
  }
  const Kind* kind = kind_of(id);
  if (kind == nullptr || (id.size() != item_id_size && id != home_id) || item_of(id) != id) return nullptr;
  if (const auto packed = store_.get(Table::nodes, id)) return &hold(*kind, id, fields_of_node(*packed));
  return id == home_id ? &hold(*kind, id, Value::object()) : nullptr;
}

void Items::begin_batch(int64_t now_ms) {
  now_ms_ = now_ms;
  writing_ = true;
  origin_ = 0;
  for (int count = 0; count < most_woken_a_batch; ++count) {
    const int64_t deadline_ms = next_deadline_ms();
    if (deadline_ms == 0 || deadline_ms > now_ms) break;
    StoredItem* item = find(std::string(store_.first_from(Table::deadlines, "")->key.substr(sizeof(uint64_t))));
    ensure(item != nullptr, "a deadline has outlived its item");
    item->wake_at(std::nullopt);
    item->kind().settle(*this, *item);
  }
}

void Items::note_public_items() {
  origin_ = 0;
  // A copy, since noting touches the home.
  for (const StoredItem* item : std::vector(touched_)) {
    if (item->fate() == bus::Fate::deleted_public) home::note_deletion(*this, item->id());
    if (item->exists() && item->header().is_public && item->is_used()) home::note_use(*this, *item);
  }
}

std::string Items::finish_batch(DiffLog& diffs) {
  bus::ListWriter<bus::ItemChange> changes;
  std::vector<std::string> deleted;
  note_public_items();
  for (StoredItem* item : std::exchange(touched_, {})) {
    if (item->exists() && item->is_used()) note_change(*item);
    item->finish_batch(changes);
    if (item->fate() != bus::Fate::changed) deleted.emplace_back(item->id());
    if (!item->exists() && item->is_damaged()) home().erase_record(std::string(damaged_prefix).append(item->id()));
    if (!item->exists()) held_.erase(held_.find(item->id()));
  }
  writing_ = false;
  if (!deleted.empty()) diffs.blank(deleted);
  if (!forgotten_.empty()) diffs.forget(std::exchange(forgotten_, {}));
  return changes.empty() ? std::string() : diffs.append(now_ms_, changes);
}

StoredItem& Items::create(const Kind& kind, std::string_view id) {
  StoredItem& item = hold(kind, id, Value::object());
  item.set("", Value::object({{"type", kind.declared.name}, {"createdAt", format_time(now_ms_)}}));
  return item;
}

// An item whose own node is lost gets one that shows nothing, and that no key opens.
void Items::set_aside(std::string_view id, std::string_view reason) {
  StoredItem* item = find_even_damaged(id);
  if (item == nullptr) {
    if (kind_of(id) == nullptr) return;
    item = &create(*kind_of(id), id);
    item->set("", Value::object({{"title", ""}}));
    item->change_header([](Header& header) {
      header.is_hidden = true;
      header.host_serial = -1;
    });
  }
  item->change_header([&](Header& header) { header.damage = reason; });
  item->wake_at(std::nullopt);
  home().put_record(std::string(damaged_prefix).append(id), reason);
}

void Items::rebuild_deadlines() {
  store_.erase_range(Table::deadlines, "", to_key(UINT64_MAX));
  for (std::string id; !(id = id_after(id)).empty();) {
    const auto time = store_.get(Table::records, id + std::string(wake_record));
    if (time) store_.put(Table::deadlines, std::string(*time) + id, "");
  }
}

int64_t Items::next_deadline_ms() const {
  const auto first = store_.first_from(Table::deadlines, "");
  return first ? static_cast<int64_t>(from_key(first->key.substr(0, sizeof(uint64_t)))) : 0;
}

std::string Items::id_after(std::string_view id) const {
  const auto next = store_.first_from(Table::nodes, id.empty() ? "" : after_prefix(item_of(id)));
  return next ? std::string(item_of(next->key)) : "";
}

int64_t Items::changed_ms(std::string_view id) const {
  const auto stored = store_.get(Table::records, std::string(id).append(changed_record));
  return stored ? static_cast<int64_t>(from_key(*stored)) : 0;
}

void Items::note_change(StoredItem& item) {
  const int64_t time_ms = (now_ms_ / 1000 + 1) * 1000;
  if (std::exchange(item.noted_change_ms, time_ms) == time_ms) return;
  if (time_ms < changed_ms(item.id())) return;  // a clock that is behind must not make it look unused
  item.put_record(changed_record, to_key(static_cast<uint64_t>(time_ms)));
  if (StoredItem* room = find(item.header().room)) note_change(*room);
}

void Items::evict_idle(int64_t steady_now_ms) {
  steady_now_ms_ = steady_now_ms;
  const int64_t idle_ms = held_.size() > most_held_items ? crowded_idle_ms : limits::idle_item_ms;
  absl::erase_if(held_, [&](const auto& entry) { return entry.second->used_ms < steady_now_ms - idle_ms; });
}

StoredItem& Items::hold(const Kind& kind, std::string_view id, Value fields) {
  auto item = std::make_unique<StoredItem>(*this, store_, kind, id, std::move(fields));
  item->used_ms = steady_now_ms_;
  const std::string_view key = item->id();
  const auto [place, added] = held_.emplace(key, std::move(item));
  ensure(added, "two items share an id");
  return *place->second;
}

}  // namespace plenum
