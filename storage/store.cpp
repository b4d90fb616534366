#include "storage/store.h"

#include <lmdb.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <cerrno>
#include <utility>

#include "common/error.h"
#include "common/files.h"
#include "storage/truncation.h"

namespace plenum {
namespace {

constexpr size_t map_bytes = size_t{1} << 40;  // address space only
constexpr std::array table_names{"meta", "nodes", "log", "records", "diffs", "outbox", "memos", "deadlines"};

constexpr const char* made_mark = "/made";

MDB_val to_val(std::string_view bytes) { return {bytes.size(), const_cast<char*>(bytes.data())}; }

std::string_view to_view(const MDB_val& val) { return {static_cast<const char*>(val.mv_data), val.mv_size}; }

bool is_disk_full(const std::string& folder) {
  constexpr uint64_t little_bytes = 64 * 1024;
  struct statvfs disk {};
  return statvfs(folder.c_str(), &disk) == 0 && disk.f_bavail * disk.f_frsize < little_bytes;
}

}  // namespace

class Store::Cursor {
 public:
  Cursor(const Store& store, Table table) : store_(store) {
    store.check(mdb_cursor_open(store.transaction_, store.handle(table), &cursor_));
  }
  Cursor(const Cursor&) = delete;
  ~Cursor() { mdb_cursor_close(cursor_); }

  std::optional<Row> move(MDB_cursor_op operation, std::string_view to = {}) {
    MDB_val key = to_val(to);
    MDB_val value{};
    const int status = mdb_cursor_get(cursor_, &key, &value, operation);
    if (status == MDB_NOTFOUND) return std::nullopt;
    store_.check(status);
    return Row{to_view(key), to_view(value)};
  }
  std::optional<Row> seek(std::string_view key) { return move(key.empty() ? MDB_FIRST : MDB_SET_RANGE, key); }
  void erase() { store_.check(mdb_cursor_del(cursor_, 0)); }

 private:
  const Store& store_;
  MDB_cursor* cursor_ = nullptr;
};

// It delegates, so that the destructor runs if it throws.
Store::Store(std::string folder, Access access) : Store() {
  folder_ = std::move(folder);
  const std::string file = folder_ + "/data.mdb";
  const bool writes = access == Access::read_write;
  // LMDB would start afresh on an empty file.
  if (struct stat status{}; exists(folder_) && (stat(file.c_str(), &status) != 0 || status.st_size == 0)) {
    throw std::runtime_error(file + " is missing or empty. Restore a backup.");
  }
  if (writes) make_private_folder(folder_);
  check(mdb_env_create(&environment_));
  check(mdb_env_set_mapsize(environment_, map_bytes));
  check(mdb_env_set_maxdbs(environment_, table_names.size()));
  check(mdb_env_open(environment_, folder_.c_str(), MDB_NOTLS | (writes ? 0 : MDB_RDONLY), 0600));
  if (is_truncated(environment_, file)) throw std::runtime_error(file + " is truncated. Restore a backup.");
  forget_dead_readers();
  check(mdb_txn_begin(environment_, nullptr, writes ? 0 : MDB_RDONLY, &transaction_));
  for (size_t table = 0; table < tables_.size(); ++table) {
    check(mdb_dbi_open(transaction_, table_names.at(table), writes ? MDB_CREATE : 0, &tables_[table]));
  }
  commit();
  if (!writes || exists(folder_)) return;
  write_private_file(folder_ + made_mark, "");
  sync_folder(folder_ + "/..");
}

bool Store::exists(const std::string& folder) { return path_exists(folder + made_mark); }

Store::~Store() {
  abort();
  mdb_env_close(environment_);
}

void Store::begin_reading() { check(mdb_txn_begin(environment_, nullptr, MDB_RDONLY, &transaction_)); }

void Store::begin_writing() { check(mdb_txn_begin(environment_, nullptr, 0, &transaction_)); }

// LMDB frees the transaction whether or not the commit succeeds.
void Store::commit() {
  ++generation_;
  check(mdb_txn_commit(std::exchange(transaction_, nullptr)));
}

void Store::abort() {
  ++generation_;
  if (transaction_ != nullptr) mdb_txn_abort(std::exchange(transaction_, nullptr));
}

std::optional<std::string_view> Store::get(Table table, std::string_view key) const {
  MDB_val name = to_val(key);
  MDB_val value{};
  const int status = mdb_get(transaction_, handle(table), &name, &value);
  if (status == MDB_NOTFOUND || status == MDB_BAD_VALSIZE) return std::nullopt;
  check(status);
  return to_view(value);
}

std::optional<Store::Row> Store::first_from(Table table, std::string_view key) const {
  return Cursor(*this, table).seek(key);
}

std::optional<Store::Row> Store::last_before(Table table, std::string_view key) const {
  Cursor cursor(*this, table);
  return cursor.move(cursor.seek(key) ? MDB_PREV : MDB_LAST);
}

void Store::scan(Table table, std::string_view prefix, std::string_view from, const Visit& visit) const {
  constexpr size_t most_key_bytes = 511;
  Cursor cursor(*this, table);
  auto row = cursor.seek(std::string(prefix).append(from).substr(0, most_key_bytes));
  while (row && row->key.starts_with(prefix) && visit(row->key.substr(prefix.size()), row->value)) {
    row = cursor.move(MDB_NEXT);
  }
}

void Store::put(Table table, std::string_view key, std::string_view value) {
  ++generation_;
  MDB_val name = to_val(key);
  MDB_val content = to_val(value);
  check(mdb_put(transaction_, handle(table), &name, &content, 0));
}

void Store::erase(Table table, std::string_view key) {
  ++generation_;
  MDB_val name = to_val(key);
  const int status = mdb_del(transaction_, handle(table), &name, nullptr);
  if (status != MDB_NOTFOUND) check(status);
}

void Store::erase_range(Table table, std::string_view from, std::string_view until) {
  ++generation_;
  Cursor cursor(*this, table);
  for (auto row = cursor.seek(from); row && row->key < until; row = cursor.seek(from)) cursor.erase();
}

uint64_t Store::bytes_of(Table table) const {
  MDB_stat pages{};
  check(mdb_stat(transaction_, handle(table), &pages));
  return (pages.ms_branch_pages + pages.ms_leaf_pages + pages.ms_overflow_pages) * pages.ms_psize;
}

// Row by row, because LMDB's own copy keeps the unused ends of pages, which can hold scraps of deleted items.
void Store::copy_to(const std::string& folder) {
  constexpr size_t commit_bytes = 64 * 1024 * 1024;
  Store copy(folder);
  copy.begin_writing();
  begin_reading();
  size_t bytes = 0;
  for (size_t table = 0; table < tables_.size(); ++table) {
    scan(static_cast<Table>(table), "", "", [&](std::string_view key, std::string_view value) {
      MDB_val name = to_val(key);
      MDB_val content = to_val(value);
      copy.check(mdb_put(copy.transaction_, copy.tables_[table], &name, &content, MDB_APPEND));
      if ((bytes += key.size() + value.size()) < commit_bytes) return true;
      bytes = 0;
      copy.commit();
      copy.begin_writing();
      return true;
    });
  }
  abort();
  copy.commit();
}

void Store::forget_dead_readers() const { check(mdb_reader_check(environment_, nullptr)); }

// LMDB reports a short write as EIO.
void Store::check(int status) const {
  if (status == MDB_SUCCESS) return;
  const std::string message = folder_ + "/data.mdb: " + mdb_strerror(status);
  const bool full = status == MDB_MAP_FULL || status == ENOSPC || status == EDQUOT || status == EFBIG;
  if (full || (status == EIO && is_disk_full(folder_))) throw StoreFull(message);
  throw std::runtime_error(message);
}

std::string after_prefix(std::string_view prefix) {
  std::string key(prefix);
  ++key.back();
  return key;
}

}  // namespace plenum
