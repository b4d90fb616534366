// The one thin layer over lmdbxx. It holds at most one transaction, and every other call works inside it. Each value
// is stored with a checksum of it, its key and its table.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_set>

namespace plenum {

// Numbers in keys are `to_key`.
enum class Table : uint8_t {
  meta,       // "state" → Progress; "commit" → LMDB's number for the last commit
  nodes,      // node id → Registers
  log,        // item id, index of the chunk's last entry → chunk
  records,    // item id, the kind's key → the kind's value
  diffs,      // seq → diff
  outbox,     // gateway incarnation, counter → the batch's answers, until the gateway has them
  memos,      // row number → the answers that one batch gave to requests with a msgId
  deadlines,  // time, item id → nothing
  count,
};

constexpr std::array<std::string_view, static_cast<size_t>(Table::count)> table_names{
    "meta", "nodes", "log", "records", "diffs", "outbox", "memos", "deadlines"};
constexpr std::string_view commit_key = "commit";
constexpr size_t checksum_bytes = 4;

// A row's value without its checksum, if that is right.
std::optional<std::string_view> checked_value(Table table, std::string_view key, std::string_view stored);

// The store can't be served, and a restart would not help.
struct StoreLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// There is no room. The transaction is lost, and nothing of it is on disk.
struct StoreFull : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Store {
 public:
  using Visit = std::function<bool(std::string_view key, std::string_view value)>;
  struct Row {
    std::string_view key;
    std::string_view value;
  };

  enum class Access { read_write, read_only };

  // To write, it creates the folder if need be. LMDB trusts the file: see `prepare_store`.
  explicit Store(std::string folder, Access access = Access::read_write);
  // Whether a store has ever been made there, and in which format.
  static bool exists(const std::string& folder);
  static int64_t format_of(const std::string& folder);
  static void mark_as_made(const std::string& folder);
  // While it is kept, no writer reuses a page of the newest state. It reads none of them. Null if the file states
  // a size that can't be mapped.
  static std::unique_ptr<Store> pin(const std::string& folder);
  Store(const Store&) = delete;
  ~Store();

  void begin_reading();
  void begin_writing();
  // Returns once it is synced. Throws StoreFull, or anything else if the outcome is unknown.
  void commit();
  void abort();

  // What these return lasts until `generation` changes. They throw on a wrong checksum.
  std::optional<std::string_view> get(Table table, std::string_view key) const;
  std::optional<Row> first_from(Table table, std::string_view key) const;
  std::optional<Row> last_before(Table table, std::string_view key) const;
  // Visits the keys that start with `prefix`, from `prefix + from` on, while `visit` returns true.
  void scan(Table table, std::string_view prefix, std::string_view from, const Visit& visit) const;
  uint64_t generation() const { return generation_; }
  // Of all the keys and values that it has been given.
  uint64_t written_bytes() const { return written_bytes_; }

  void put(Table table, std::string_view key, std::string_view value);
  // For a key after all others.
  void append(Table table, std::string_view key, std::string_view value);
  void erase(Table table, std::string_view key);
  // Erases from `from` up to, but not including, `until`.
  void erase_range(Table table, std::string_view from, std::string_view until);

  // Of the pages that the table takes up.
  uint64_t bytes_of(Table table) const;

  // Call it often. A reader that was killed, such as a backup, would stop pages from being used again.
  void tidy();

 private:
  class Cursor;
  struct Handles;
  Store();
  void open_environment(Access access);
  void begin(unsigned flags);
  void write(Table table, std::string_view key, std::string_view value, unsigned flags);
  std::string_view value_in(Table table, std::string_view key, std::string_view stored) const;
  // Makes a call to lmdbxx, and throws this layer's errors in place of that one's.
  auto guarded(const auto& call) const;
  unsigned handle(Table table) const { return tables_[static_cast<size_t>(table)]; }

  std::string folder_;
  std::unique_ptr<Handles> lmdb_;
  std::array<unsigned, static_cast<size_t>(Table::count)> tables_{};
  uint64_t generation_ = 1;
  uint64_t written_bytes_ = 0;
  bool has_changed_ = false;  // in this transaction
  bool has_checksums_ = true;
  // Large values that have been checked since `tidy`. A canvas reads one for each pixel.
  mutable std::unordered_set<const char*> checked_;
};

// The first key after all that start with `prefix`, whose last byte must be below 255.
std::string after_prefix(std::string_view prefix);

}  // namespace plenum
