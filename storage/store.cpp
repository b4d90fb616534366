#include "storage/store.h"

#include <lmdb.h>
#include <sys/statvfs.h>
#include <xxhash.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "common/encoding.h"
#include "common/error.h"
#include "common/files.h"
#include "common/format.h"
#include "common/text.h"

namespace plenum {
namespace {

// Address space only. Some kernels have less, and the store then takes the most that it can get.
constexpr size_t largest_map_bytes = size_t{1} << 40;
constexpr size_t smallest_map_bytes = size_t{1} << 26;

constexpr const char* made_mark = "/made";

MDB_val to_val(std::string_view bytes) { return {bytes.size(), const_cast<char*>(bytes.data())}; }

std::string_view to_view(const MDB_val& val) { return {static_cast<const char*>(val.mv_data), val.mv_size}; }

bool is_disk_full(const std::string& folder) {
  constexpr uint64_t little_bytes = 64 * 1024;
  struct statvfs disk {};
  return statvfs(folder.c_str(), &disk) == 0 && disk.f_bavail * disk.f_frsize < little_bytes;
}

uint32_t checksum_of(Table table, std::string_view key, std::string_view value) {
  const uint64_t seed = XXH3_64bits_withSeed(key.data(), key.size(), static_cast<uint64_t>(table));
  return static_cast<uint32_t>(XXH3_64bits_withSeed(value.data(), value.size(), seed));
}

}  // namespace

std::optional<std::string_view> checked_value(Table table, std::string_view key, std::string_view stored) {
  if (stored.size() < checksum_bytes) return std::nullopt;
  const std::string_view value = stored.substr(0, stored.size() - checksum_bytes);
  const uint32_t checksum = checksum_of(table, key, value);
  return std::memcmp(&stored[value.size()], &checksum, checksum_bytes) == 0 ? std::optional(value) : std::nullopt;
}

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
  const bool writes = access == Access::read_write;
  if (writes) make_private_folder(folder_);
  check(open_environment(access));
  tidy();
  check(mdb_txn_begin(environment_, nullptr, writes ? 0 : MDB_RDONLY, &transaction_));
  for (size_t table = 0; table < tables_.size(); ++table) {
    check(mdb_dbi_open(transaction_, std::string(table_names.at(table)).c_str(), writes ? MDB_CREATE : 0,
                       &tables_[table]));
  }
  has_checksums_ = false;
  has_checksums_ = !exists(folder_) || get(Table::meta, commit_key).has_value();
  ensure(has_checksums_ || !writes, "a store must be upgraded before it is written");
  has_changed_ = writes && !exists(folder_);
  commit();
  if (!writes || exists(folder_)) return;
  mark_as_made(folder_);
  sync_folder(folder_ + "/..");
}

int Store::open_environment(Access access) {
  int status = ENOMEM;
  for (size_t bytes = largest_map_bytes; (status == ENOMEM || status == EINVAL) && bytes >= smallest_map_bytes;
       bytes /= 2) {
    mdb_env_close(std::exchange(environment_, nullptr));
    check(mdb_env_create(&environment_));
    check(mdb_env_set_mapsize(environment_, bytes));
    check(mdb_env_set_maxdbs(environment_, table_names.size()));
    status =
        mdb_env_open(environment_, folder_.c_str(), MDB_NOTLS | (access == Access::read_only ? MDB_RDONLY : 0), 0600);
  }
  return status;
}

bool Store::exists(const std::string& folder) { return path_exists(folder + made_mark); }

int64_t Store::format_of(const std::string& folder) {
  return from_decimal(trim_spaces(read_file(folder + made_mark))).value_or(1);
}

void Store::mark_as_made(const std::string& folder) {
  write_private_file(folder + made_mark, std::to_string(data_format) + '\n');
}

std::unique_ptr<Store> Store::pin(const std::string& folder) {
  std::unique_ptr<Store> store(new Store());
  store->folder_ = folder;
  int status = store->open_environment(Access::read_only);
  if (status == MDB_SUCCESS) status = mdb_txn_begin(store->environment_, nullptr, MDB_RDONLY, &store->transaction_);
  if (status == ENOMEM || status == EINVAL || status == MDB_MAP_RESIZED) return nullptr;
  store->check(status);
  return store;
}

Store::~Store() {
  abort();
  mdb_env_close(environment_);
}

void Store::begin_reading() { check(mdb_txn_begin(environment_, nullptr, MDB_RDONLY, &transaction_)); }

void Store::begin_writing() { check(mdb_txn_begin(environment_, nullptr, 0, &transaction_)); }

// LMDB frees the transaction whether or not the commit succeeds.
void Store::commit() {
  if (has_changed_) put(Table::meta, commit_key, to_key(mdb_txn_id(transaction_)));
  has_changed_ = false;
  ++generation_;
  check(mdb_txn_commit(std::exchange(transaction_, nullptr)));
}

void Store::abort() {
  has_changed_ = false;
  ++generation_;
  if (transaction_ != nullptr) mdb_txn_abort(std::exchange(transaction_, nullptr));
}

std::optional<std::string_view> Store::get(Table table, std::string_view key) const {
  MDB_val name = to_val(key);
  MDB_val value{};
  const int status = mdb_get(transaction_, handle(table), &name, &value);
  if (status == MDB_NOTFOUND || status == MDB_BAD_VALSIZE) return std::nullopt;
  check(status);
  return value_in(table, key, to_view(value));
}

std::optional<Store::Row> Store::first_from(Table table, std::string_view key) const {
  auto row = Cursor(*this, table).seek(key);
  if (row) row->value = value_in(table, row->key, row->value);
  return row;
}

std::optional<Store::Row> Store::last_before(Table table, std::string_view key) const {
  Cursor cursor(*this, table);
  auto row = cursor.move(cursor.seek(key) ? MDB_PREV : MDB_LAST);
  if (row) row->value = value_in(table, row->key, row->value);
  return row;
}

void Store::scan(Table table, std::string_view prefix, std::string_view from, const Visit& visit) const {
  constexpr size_t most_key_bytes = 511;
  Cursor cursor(*this, table);
  auto row = cursor.seek(std::string(prefix).append(from).substr(0, most_key_bytes));
  for (; row; row = cursor.move(MDB_NEXT)) {
    const std::string_view value = value_in(table, row->key, row->value);  // first, as a damaged key would end the scan
    if (!row->key.starts_with(prefix) || !visit(row->key.substr(prefix.size()), value)) return;
  }
}

// Storage then starts again, and so sets the item aside.
std::string_view Store::value_in(Table table, std::string_view key, std::string_view stored) const {
  constexpr size_t large_bytes = 8192;
  if (!has_checksums_) return stored;
  const bool is_large = stored.size() >= large_bytes;
  if (!(is_large && checked_.contains(stored.data())) && !checked_value(table, key, stored)) {
    throw std::runtime_error(folder_ + "/data.mdb has a damaged row");
  }
  if (is_large) checked_.insert(stored.data());
  return stored.substr(0, stored.size() - checksum_bytes);
}

void Store::put(Table table, std::string_view key, std::string_view value) { write(table, key, value, 0); }

void Store::append(Table table, std::string_view key, std::string_view value) { write(table, key, value, MDB_APPEND); }

void Store::write(Table table, std::string_view key, std::string_view value, unsigned flags) {
  ++generation_;
  has_changed_ = true;
  written_bytes_ += key.size() + value.size();
  const uint32_t checksum = checksum_of(table, key, value);
  MDB_val name = to_val(key);
  MDB_val room{value.size() + checksum_bytes, nullptr};
  check(mdb_put(transaction_, handle(table), &name, &room, flags | MDB_RESERVE));
  auto* bytes = static_cast<char*>(room.mv_data);
  std::memcpy(bytes + value.copy(bytes, value.size()), &checksum, checksum_bytes);
}

void Store::erase(Table table, std::string_view key) {
  ++generation_;
  has_changed_ = true;
  MDB_val name = to_val(key);
  const int status = mdb_del(transaction_, handle(table), &name, nullptr);
  if (status != MDB_NOTFOUND) check(status);
}

void Store::erase_range(Table table, std::string_view from, std::string_view until) {
  ++generation_;
  has_changed_ = true;
  Cursor cursor(*this, table);
  for (auto row = cursor.seek(from); row && row->key < until; row = cursor.seek(from)) cursor.erase();
}

uint64_t Store::bytes_of(Table table) const {
  MDB_stat pages{};
  check(mdb_stat(transaction_, handle(table), &pages));
  return (pages.ms_branch_pages + pages.ms_leaf_pages + pages.ms_overflow_pages) * pages.ms_psize;
}

void Store::tidy() {
  check(mdb_reader_check(environment_, nullptr));
  checked_.clear();
}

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
