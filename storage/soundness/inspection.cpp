#include "storage/soundness/inspection.h"

#include <algorithm>
#include <map>

#include "common/encoding.h"
#include "kinds/identity.h"
#include "storage/soundness/lmdb_file.h"

namespace plenum {
namespace {

using Trees = std::map<Table, LmdbFile::Tree>;

Trees open_tables(LmdbFile& file, const LmdbFile::Head& head) {
  Trees trees;
  for (const auto& [name, tree] : file.open(head)) {
    const auto* known = std::ranges::find(table_names, name);
    if (known != table_names.end()) trees.emplace(static_cast<Table>(known - table_names.begin()), tree);
  }
  return trees;
}

// The number that the state which this head leads to gives itself, or 0.
uint64_t commit_behind(LmdbFile& file, const LmdbFile::Head& head) {
  uint64_t commit = 0;
  const auto take_row = [&](std::string_view key, std::optional<std::string_view> stored, LmdbFile::Keys) {
    const auto value = key == commit_key && stored ? checked_value(Table::meta, key, *stored) : std::nullopt;
    if (value) commit = from_key(*value);
  };
  const Trees trees = open_tables(file, head);
  if (trees.contains(Table::meta)) file.walk(trees.at(Table::meta), {take_row, [](LmdbFile::Keys) {}});
  return commit;
}

// Which items the faults in the tables of items belong to.
class Blame {
 public:
  void note_sound(std::string_view key) {
    if (item_of(key) != last_) known_.insert(last_ = item_of(key));
    if (is_open_) ranges_.back().second = last_;
    is_open_ = false;
  }
  // Its key may be what is wrong with it.
  void note_unsound(std::string_view key) {
    suspects_.push_back({item_of(key), ranges_.size() - (is_open_ ? 1 : 0)});
    if (!std::exchange(is_open_, true)) ranges_.emplace_back(last_, "");
  }
  void note_gap(LmdbFile::Keys keys) { gaps_.emplace_back(item_of(keys.from), item_of(keys.until)); }
  void end_table() {
    last_ = {};
    is_open_ = false;
  }

  std::set<std::string> items(bool trusts_keys) const {
    std::set<std::string> items;
    const auto add_between = [&](const Range& range) {
      for (auto id = known_.lower_bound(range.first); id != known_.end(); ++id) {
        if (!range.second.empty() && *id > range.second) break;
        items.emplace(*id);
      }
    };
    std::ranges::for_each(gaps_, add_between);
    for (const auto& [id, range] : suspects_)
      trusts_keys&& known_.contains(id) ? void(items.emplace(id)) : add_between(ranges_[range]);
    return items;
  }

 private:
  using Range = std::pair<std::string_view, std::string_view>;

  std::set<std::string_view> known_;
  std::string_view last_;
  std::vector<Range> gaps_;
  std::vector<Range> ranges_;  // each between the sound rows around some that are not
  bool is_open_ = false;
  std::vector<std::pair<std::string_view, size_t>> suspects_;
};

class Inspection {
 public:
  Inspection(const std::string& folder, const VisitRow& visit)
      : path_(folder + "/data.mdb"), file_(path_), visit_(visit) {
    const auto [older, newer] = std::ranges::minmax(file_.heads(), {}, &LmdbFile::Head::commit);
    const uint64_t older_commit = commit_behind(file_, older);
    const uint64_t newer_commit = commit_behind(file_, newer);
    findings_.has_checksums = newer_commit != 0 || Store::format_of(folder) != 1;
    const Trees trees = open_tables(file_, newer);
    for (const auto& [table, tree] : trees) read_table(table, tree);
    if (file_.is_cut_short()) throw StoreLost(path_ + " is truncated. Restore a backup.");
    const bool is_newest = older.commit + 1 == newer.commit && older_commit <= newer.commit &&
                           (newer_commit == newer.commit || !findings_.has_checksums);
    if (!is_newest || trees.size() != table_names.size() || findings_.tables.contains("meta")) {
      throw StoreLost(path_ + " is damaged where it says which commit was its last. Restore a backup.");
    }
    findings_.is_disorderly = !file_.is_orderly();
    findings_.items = blame_.items(!file_.shares_pages());
  }

  Findings findings() && { return std::move(findings_); }

 private:
  void read_table(Table table, const LmdbFile::Tree& tree) {
    const bool holds_items = table == Table::nodes || table == Table::log || table == Table::records;
    const auto take_gap = [&](LmdbFile::Keys keys) {
      findings_.tables.emplace(table_names.at(static_cast<size_t>(table)));
      if (holds_items) blame_.note_gap(keys);
    };
    std::string_view last_key;
    const auto take_row = [&](std::string_view key, std::optional<std::string_view> value, LmdbFile::Keys place) {
      if (value && findings_.has_checksums) value = checked_value(table, key, *value);
      if (value && place.holds(key) && key > last_key) {
        last_key = key;
        if (holds_items) blame_.note_sound(key);
        if (visit_) visit_(table, key, *value);
        return;
      }
      findings_.tables.emplace(table_names.at(static_cast<size_t>(table)));
      if (holds_items) blame_.note_unsound(key);
      if (value) take_gap(place);  // it stands in for another
    };
    file_.walk(tree, {take_row, take_gap});
    blame_.end_table();
  }

  std::string path_;
  LmdbFile file_;
  const VisitRow& visit_;
  Blame blame_;
  Findings findings_;
};

}  // namespace

Findings inspect_store(const std::string& folder, const VisitRow& visit) {
  // Nothing can be writing a file that LMDB can't open.
  const bool may_be_in_use = LmdbFile(folder + "/data.mdb").has_sound_heads();
  const auto pin = may_be_in_use ? Store::pin(folder) : nullptr;
  return Inspection(folder, visit).findings();
}

}  // namespace plenum
