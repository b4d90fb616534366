// An Item on the Store.
#pragma once

#include "kinds/lww.h"
#include "storage/item_changes.h"
#include "storage/item_log.h"

namespace plenum {

class Items;

constexpr std::string_view wake_record = "#wake";

class StoredItem final : public Item {
 public:
  StoredItem(Items& items, Store& store, const Kind& kind, std::string_view id, Value fields);

  std::string_view id() const override { return id_; }
  const Kind& kind() const override { return kind_; }
  const Value& fields() const override { return fields_; }
  const Header& header() const override { return header_; }
  uint64_t revision() const override { return revision_; }
  Value node(std::string_view part) const override;
  void set(std::string_view part, const Value& changes) override;
  void seed(std::string_view part, const Value& fields) override;
  void remove(std::string_view part) override;
  void scan_nodes(std::string_view from,
                  const std::function<bool(std::string_view, const Value&)>& visit) const override;
  void stream(std::string_view part, std::string_view field, const Value& value) override;

  LogIndex log_size() const override { return log_.size(); }
  LogIndex append(std::string_view packed, const std::optional<LogEntry>& replaced) override;
  LogEntry entry(LogIndex index) const override { return log_.entry(index); }
  void scan_log(LogIndex from, const std::function<bool(const LogEntry&)>& visit) const override {
    log_.scan(from, visit);
  }

  std::optional<std::string_view> record(std::string_view key) const override;
  void put_record(std::string_view key, std::string_view value) override;
  void erase_record(std::string_view key) override;
  void scan_records(std::string_view prefix, std::string_view from, const Store::Visit& visit) const override;

  void wake_at(std::optional<int64_t> time_ms) override;
  void destroy() override;

  // Replaces a derived node with one that covers the diffs up to `covers`, unless the stored one covers more.
  void derive(std::string_view part, const Value& fields, Seq covers);
  // Takes back a creation that was refused.
  void discard();
  bool exists() const { return exists_; }
  bool is_damaged() const { return header_.is_damaged(); }
  bus::Fate fate() const { return fate_; }
  // Whether this batch has changed more than its derived nodes.
  bool is_used() const { return changes_ && !changes_->is_only_derived(); }
  // Stores the batch's log entries and adds its changes to the diff.
  void finish_batch(bus::ListWriter<bus::ItemChange>& diff);

  int64_t used_ms = 0;
  int64_t noted_change_ms = 0;  // saves writing the same time again

 private:
  std::string key_of(std::string_view rest) const { return std::string(id_).append(rest); }
  ItemChanges& changes();
  // Stores what `change` makes of the node's registers. It returns the patch for the diff.
  void update(std::string_view part, Seq covers, const std::function<Value(Registers&)>& change);

  Items& items_;
  Store& store_;
  const Kind& kind_;
  std::string id_;
  Value fields_;
  Header header_;
  uint64_t revision_ = 1;
  ItemLog log_;
  std::unique_ptr<ItemChanges> changes_;  // only during a batch that touches the item
  bus::Fate fate_ = bus::Fate::changed;
  bool exists_ = true;
};

// From a row of Table::nodes.
Value fields_of_node(std::string_view packed);

}  // namespace plenum
