#include "storage/stored_item.h"

#include "common/encoding.h"
#include "common/limits.h"
#include "kinds/kind.h"
#include "storage/items.h"

namespace plenum {
namespace {

// Each diff has a range of stamps for derived nodes: its seeds count up from the first, and a worker that has seen the
// diff uses the last.
constexpr uint64_t stamps_per_diff = 2 * limits::batch_requests;
Stamp first_stamp_of(Seq seq) { return static_cast<Stamp>(seq * stamps_per_diff); }
Stamp last_stamp_of(Seq seq) { return static_cast<Stamp>((seq + 1) * stamps_per_diff - 1); }

View unpack_node(std::string_view packed) {
  thread_local Document document;
  return document.unpack(packed);
}

}  // namespace

Value fields_of_node(std::string_view packed) { return Registers::fields_in(unpack_node(packed)); }

StoredItem::StoredItem(Items& items, Store& store, const Kind& kind, std::string_view id, Value fields)
    : items_(items),
      store_(store),
      kind_(kind),
      id_(id),
      fields_(std::move(fields)),
      header_(fields_),
      log_(store, id_) {}

Value StoredItem::node(std::string_view part) const {
  if (part.empty()) return fields_;
  const auto packed = store_.get(Table::nodes, key_of(part));
  return packed ? fields_of_node(*packed) : Value();
}

void StoredItem::set(std::string_view part, const Value& changes) {
  update(part, 0, [&](Registers& registers) { return registers.write(changes, stamp_at(items_.now_ms())); });
}

void StoredItem::seed(std::string_view part, const Value& fields) {
  update(part, 0, [&](Registers& registers) {
    Value all = registers.fields().changes_to(fields);
    for (const auto& [field, value] : fields.members()) all.set(field, value);
    return registers.write(all, first_stamp_of(items_.seq()));
  });
}

void StoredItem::derive(std::string_view part, const Value& fields, Seq covers) {
  update(part, covers, [&](Registers& registers) { return registers.replace(fields, last_stamp_of(covers)); });
}

void StoredItem::update(std::string_view part, Seq covers, const std::function<Value(Registers&)>& change) {
  const std::string key = key_of(part);
  const auto stored = store_.get(Table::nodes, key);
  Registers registers = stored ? Registers(unpack_node(*stored)) : Registers();
  Value patch = change(registers);
  thread_local Packer packed;
  registers.pack(packed.clear());
  store_.put(Table::nodes, key, packed.view());
  if (stored && patch.size() == 0) return;
  if (part.empty()) {
    fields_.patch(patch);
    header_ = Header(fields_);
    ++revision_;
  }
  if (stored) {
    for (const auto& change : patch.members()) {
      if (kind_.holds_text(change.key)) items_.forget({key, change.key});
    }
  }
  changes().patch(part, std::move(patch), items_.origin(), covers);
}

void StoredItem::remove(std::string_view part) {
  const std::string key = key_of(part);
  const Value fields = node(part);
  if (fields.is_null()) return;
  for (const auto& field : fields.members()) {
    if (kind_.holds_text(field.key)) items_.forget({key, field.key});
  }
  store_.erase(Table::nodes, key);
  changes().remove(part, items_.origin());
}

void StoredItem::scan_nodes(std::string_view from,
                            const std::function<bool(std::string_view, const Value&)>& visit) const {
  store_.scan(Table::nodes, id_, from,
              [&](std::string_view part, std::string_view packed) { return visit(part, fields_of_node(packed)); });
}

void StoredItem::stream(std::string_view part, std::string_view field, const Value& value) {
  changes().stream(part, field, value, items_.origin());
}

LogIndex StoredItem::append(std::string_view packed, const std::optional<LogEntry>& replaced) {
  changes().entry(log_.size(), packed, replaced ? replaced->packed : "", items_.origin());
  return log_.append(packed, replaced ? std::optional(replaced->index) : std::nullopt, items_.seq());
}

std::optional<std::string_view> StoredItem::record(std::string_view key) const {
  return store_.get(Table::records, key_of(key));
}

void StoredItem::put_record(std::string_view key, std::string_view value) {
  store_.put(Table::records, key_of(key), value);
}

void StoredItem::erase_record(std::string_view key) { store_.erase(Table::records, key_of(key)); }

void StoredItem::scan_records(std::string_view prefix, std::string_view from, const Store::Visit& visit) const {
  store_.scan(Table::records, key_of(prefix), from, visit);
}

void StoredItem::wake_at(std::optional<int64_t> time_ms) {
  if (const auto earlier = record(wake_record)) {
    store_.erase(Table::deadlines, std::string(*earlier) + id_);
    erase_record(wake_record);
  }
  if (!time_ms) return;
  const std::string time = to_key(static_cast<uint64_t>(std::max<int64_t>(*time_ms, 1)));
  put_record(wake_record, time);
  store_.put(Table::deadlines, time + id_, "");
}

void StoredItem::destroy() {
  if (!exists_) return;
  kind_.destroying(items_, *this);
  discard();
  fate_ = header_.is_public ? bus::Fate::deleted_public : bus::Fate::deleted;
}

void StoredItem::discard() {
  wake_at(std::nullopt);
  log_.flush();
  for (const Table table : {Table::nodes, Table::log, Table::records}) {
    store_.erase_range(table, id_, after_prefix(id_));
  }
  changes() = {};
  exists_ = false;
}

void StoredItem::finish_batch(bus::ListWriter<bus::ItemChange>& diff) {
  log_.flush();
  const auto finished = std::move(changes_);
  if (finished->empty() && fate_ == bus::Fate::changed) return;
  finished->add_to(diff, id_, fate_);
}

ItemChanges& StoredItem::changes() {
  if (!changes_) {
    changes_ = std::make_unique<ItemChanges>();
    items_.touch(*this);
  }
  return *changes_;
}

}  // namespace plenum
