#include "storage/store.h"

#include <lmdb++.h>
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

constexpr size_t most_key_bytes = 511;
constexpr const char* made_mark = "/made";

// lmdb::dbi's templates store an object's own bytes, whatever it points to. So rows go only through the free functions.
lmdb::val to_val(std::string_view bytes) { return {bytes.data(), bytes.size()}; }

std::string_view to_view(const lmdb::val& val) { return {val.data(), val.size()}; }

// LMDB ends a transaction even if its commit fails, where lmdb::txn::commit keeps the handle and later frees it.
struct Transaction : lmdb::txn {
  Transaction(lmdb::txn begun = nullptr) : lmdb::txn(std::move(begun)) {}
  void commit() { lmdb::txn_commit(std::exchange(_handle, nullptr)); }
};

// What LMDB says when it can't map as much as it was asked to, or as the file states.
struct Unmappable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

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

struct Store::Handles {
  lmdb::env environment = nullptr;
  Transaction transaction;
};

// LMDB reports a short write as EIO.
auto Store::guarded(const auto& call) const {
  try {
    return call();
  } catch (const lmdb::error& error) {
    const int code = error.code();
    const std::string message = folder_ + "/data.mdb: " + mdb_strerror(code);
    const bool full = code == MDB_MAP_FULL || code == ENOSPC || code == EDQUOT || code == EFBIG;
    if (full || (code == EIO && is_disk_full(folder_))) throw StoreFull(message);
    if (code == ENOMEM || code == EINVAL || code == MDB_MAP_RESIZED) throw Unmappable(message);
    throw std::runtime_error(message);
  }
}

class Store::Cursor {
 public:
  Cursor(const Store& store, Table table)
      : store_(store),
        cursor_(store.guarded([&] { return lmdb::cursor::open(store.lmdb_->transaction, store.handle(table)); })) {}

  std::optional<Row> move(MDB_cursor_op operation, std::string_view to = {}) {
    lmdb::val key = to_val(to);
    lmdb::val value{};
    if (!store_.guarded([&] { return cursor_.get(key, value, operation); })) return std::nullopt;
    return Row{to_view(key), to_view(value)};
  }
  std::optional<Row> seek(std::string_view key) { return move(key.empty() ? MDB_FIRST : MDB_SET_RANGE, key); }
  void erase() {
    store_.guarded([&] { lmdb::cursor_del(cursor_); });
  }

 private:
  const Store& store_;
  lmdb::cursor cursor_;
};

Store::Store() : lmdb_(std::make_unique<Handles>()) {}

Store::~Store() = default;

Store::Store(std::string folder, Access access) : Store() {
  folder_ = std::move(folder);
  const bool writes = access == Access::read_write;
  if (writes) make_private_folder(folder_);
  open_environment(access);
  tidy();
  writes ? begin_writing() : begin_reading();
  for (size_t table = 0; table < tables_.size(); ++table) {
    const std::string name(table_names.at(table));
    tables_[table] =
        guarded([&] { return lmdb::dbi::open(lmdb_->transaction, name.c_str(), writes ? MDB_CREATE : 0); });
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

void Store::open_environment(Access access) {
  const unsigned flags = MDB_NOTLS | (access == Access::read_only ? MDB_RDONLY : 0);
  for (size_t bytes = largest_map_bytes; lmdb_->environment.handle() == nullptr; bytes /= 2) {
    try {
      lmdb_->environment = guarded([&] {
        lmdb::env opened = lmdb::env::create();
        opened.set_mapsize(bytes).set_max_dbs(table_names.size()).open(folder_.c_str(), flags, 0600);
        return opened;
      });
    } catch (const Unmappable&) {
      if (bytes <= smallest_map_bytes) throw;
    }
  }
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
  try {
    store->open_environment(Access::read_only);
    store->begin_reading();
  } catch (const Unmappable&) {
    return nullptr;
  }
  return store;
}

void Store::begin(unsigned flags) {
  lmdb_->transaction = guarded([&] { return lmdb::txn::begin(lmdb_->environment, nullptr, flags); });
}

void Store::begin_reading() { begin(MDB_RDONLY); }

void Store::begin_writing() { begin(0); }

void Store::commit() {
  if (has_changed_) put(Table::meta, commit_key, to_key(mdb_txn_id(lmdb_->transaction)));
  has_changed_ = false;
  ++generation_;
  guarded([&] { lmdb_->transaction.commit(); });
}

void Store::abort() {
  has_changed_ = false;
  ++generation_;
  lmdb_->transaction = {};
}

std::optional<std::string_view> Store::get(Table table, std::string_view key) const {
  if (key.empty() || key.size() > most_key_bytes) return std::nullopt;
  lmdb::val value{};
  if (!guarded([&] { return lmdb::dbi_get(lmdb_->transaction, handle(table), to_val(key), value); }))
    return std::nullopt;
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
  lmdb::val room(nullptr, value.size() + checksum_bytes);
  guarded([&] {
    if (!lmdb::dbi_put(lmdb_->transaction, handle(table), to_val(key), room, flags | MDB_RESERVE)) {
      lmdb::error::raise("mdb_put", MDB_KEYEXIST);
    }
  });
  char* bytes = room.data();
  std::memcpy(bytes + value.copy(bytes, value.size()), &checksum, checksum_bytes);
}

void Store::erase(Table table, std::string_view key) {
  ++generation_;
  has_changed_ = true;
  guarded([&] { lmdb::dbi_del(lmdb_->transaction, handle(table), to_val(key)); });
}

void Store::erase_range(Table table, std::string_view from, std::string_view until) {
  ++generation_;
  has_changed_ = true;
  Cursor cursor(*this, table);
  for (auto row = cursor.seek(from); row && row->key < until; row = cursor.seek(from)) cursor.erase();
}

uint64_t Store::bytes_of(Table table) const {
  const MDB_stat pages = guarded([&] { return lmdb::dbi(handle(table)).stat(lmdb_->transaction); });
  return (pages.ms_branch_pages + pages.ms_leaf_pages + pages.ms_overflow_pages) * pages.ms_psize;
}

void Store::tidy() {
  guarded([&] {
    if (const int code = mdb_reader_check(lmdb_->environment, nullptr)) lmdb::error::raise("mdb_reader_check", code);
  });
  checked_.clear();
}

std::string after_prefix(std::string_view prefix) {
  std::string key(prefix);
  ++key.back();
  return key;
}

}  // namespace plenum
