#include "storage/soundness/repair.h"

#include <filesystem>

#include "common/files.h"
#include "common/format.h"
#include "common/log.h"
#include "kinds/agenda.h"
#include "storage/items.h"

namespace plenum {
namespace {

namespace fs = std::filesystem;

// An item that has lost its own node is still on its room's agenda, and the room's host must be able to delete it.
void return_to_rooms(Items& items, const Findings& findings) {
  for (std::string id; !findings.items.empty() && !(id = items.id_after(id)).empty();) {
    const Item* room = items.find_even_damaged(id);
    if (room == nullptr) continue;
    const Agenda agenda(*room);
    for (const Slot& slot : agenda.slots()) {
      Item* lost = findings.items.contains(slot.id) ? items.find_even_damaged(slot.id) : nullptr;
      if (lost != nullptr) lost->change_header([&](Header& header) { header.room = id; });
    }
  }
}

void set_aside(Store& store, Progress& progress, const Findings& findings, int64_t now_ms) {
  Items items(store, progress);
  items.begin_reading(now_ms);
  items.rebuild_deadlines();
  for (const std::string& id : findings.items) {
    if (id != home_id) items.set_aside(id, "part of it can't be read from the disk");
  }
  return_to_rooms(items, findings);
  progress.forget_history(store, now_ms);
}

void rewrite(const std::string& folder, const std::string& draft, int64_t now_ms) {
  const Findings findings = copy_store(folder, draft, true);
  Store store(draft);
  store.begin_writing();
  Progress progress = Progress::load(store);
  if (findings.has_damage()) set_aside(store, progress, findings, now_ms);
  progress.save(store);
  store.commit();
}

}  // namespace

// Row by row, because LMDB's own copy keeps the unused ends of pages, which can hold scraps of deleted items.
Findings copy_store(const std::string& from, const std::string& to, bool with_outbox) {
  constexpr size_t commit_bytes = 64 * 1024 * 1024;
  Store copy(to);
  copy.begin_writing();
  size_t bytes = 0;
  Findings findings = inspect_store(from, [&](Table table, std::string_view key, std::string_view value) {
    if (table == Table::outbox && !with_outbox) return;
    table == Table::meta ? copy.put(table, key, value) : copy.append(table, key, value);
    if ((bytes += key.size() + value.size()) < commit_bytes) return;
    bytes = 0;
    copy.commit();
    copy.begin_writing();
  });
  copy.commit();
  return findings;
}

void prepare_store(const std::string& data, bool is_replica, int64_t now_ms) {
  const std::string folder = data + "/store";
  if (!Store::exists(folder)) return;
  const std::string file = folder + "/data.mdb";
  const std::string draft = folder + "/draft";
  fs::remove_all(draft);
  const Findings findings = inspect_store(folder);
  if (findings.has_damage() && is_replica) {
    throw StoreLost(file + " is damaged. Replace " + folder + " with the store in a backup of a working replica.");
  }
  if (findings.has_damage() || !findings.has_checksums) {
    try {
      rewrite(folder, draft, now_ms);
    } catch (const StoreFull&) {
      fs::remove_all(draft);
      throw StoreLost(file + " has to be written anew, and the disk has no room for a copy. Nothing was changed.");
    }
    const std::string kept = folder + "/damaged-" + std::to_string(now_ms) + ".mdb";
    if (findings.has_damage()) fs::create_hard_link(file, kept);
    fs::remove(folder + "/lock.mdb");
    fs::rename(draft + "/data.mdb", file);
    sync_folder(folder);
    fs::remove_all(draft);
    if (findings.has_damage()) {
      log::error("the store was damaged", {{"tables", Value::array_of(findings.tables)}, {"keptAs", kept}});
    } else {
      log::info("the store has been upgraded", {{"format", data_format}});
    }
  }
  if (Store::format_of(folder) != data_format) Store::mark_as_made(folder);
  upgrade_format(data);
}

std::vector<std::string> check_store(const std::string& data) {
  const std::string folder = data + "/store";
  if (!Store::exists(folder)) return {};
  std::map<std::string, std::string> items;
  const std::string marks = std::string(home_id).append(damaged_prefix);
  const Findings findings = inspect_store(folder, [&](Table table, std::string_view key, std::string_view reason) {
    if (table != Table::records || !key.starts_with(marks)) return;
    items.emplace(key.substr(marks.size()), "has been set aside: " + std::string(reason));
  });
  for (const std::string& id : findings.items) items.emplace(id, "is damaged");
  std::vector<std::string> lines;
  if (findings.is_disorderly) lines.push_back("LMDB's own pages in " + folder + "/data.mdb are damaged");
  for (const std::string& table : findings.tables) lines.push_back("the table " + table + " has damaged rows");
  for (const auto& [id, state] : items) lines.push_back(std::string(id).append(" ").append(state));
  return lines;
}

}  // namespace plenum
