#include "storage/truncation.h"

#include <lmdb.h>
#include <sys/stat.h>

#include <csetjmp>
#include <csignal>
#include <cstring>

namespace plenum {
namespace {

constexpr MDB_dbi free_list = 0;

sigjmp_buf past_the_end;

// A row of the list is a count and then that many page numbers.
size_t count_free_pages(MDB_cursor* cursor, size_t from_page) {
  size_t count = 0;
  MDB_val key{};
  MDB_val row{};
  while (mdb_cursor_get(cursor, &key, &row, MDB_NEXT) == MDB_SUCCESS) {
    const auto number_at = [&](size_t place) {
      size_t number = 0;
      std::memcpy(&number, static_cast<const char*>(row.mv_data) + place * sizeof number, sizeof number);
      return number;
    };
    for (size_t place = number_at(0); place > 0; --place) count += number_at(place) >= from_page ? 1 : 0;
  }
  return count;
}

// The list may itself lie in the part that is missing, and reading there raises SIGBUS.
bool are_all_free(MDB_txn* transaction, size_t from_page, size_t until_page) {
  struct sigaction escape {};
  struct sigaction before {};
  escape.sa_handler = [](int) { siglongjmp(past_the_end, 1); };
  MDB_cursor* cursor = nullptr;
  if (mdb_cursor_open(transaction, free_list, &cursor) != MDB_SUCCESS) return false;
  sigaction(SIGBUS, &escape, &before);
  volatile bool all_free = false;
  if (sigsetjmp(past_the_end, 1) == 0) all_free = count_free_pages(cursor, from_page) == until_page - from_page;
  sigaction(SIGBUS, &before, nullptr);
  mdb_cursor_close(cursor);
  return all_free;
}

}  // namespace

// A sound file can end early too: LMDB never writes a page that one transaction both took and freed.
bool is_truncated(MDB_env* environment, const std::string& file) {
  MDB_envinfo state{};
  MDB_stat layout{};
  struct stat status {};
  mdb_env_info(environment, &state);
  mdb_env_stat(environment, &layout);
  if (stat(file.c_str(), &status) != 0) return true;
  const auto bytes = static_cast<size_t>(status.st_size);
  const size_t pages = state.me_last_pgno + 1;
  if (bytes >= pages * layout.ms_psize) return false;
  if (bytes % layout.ms_psize != 0) return true;

  MDB_txn* transaction = nullptr;
  if (mdb_txn_begin(environment, nullptr, MDB_RDONLY, &transaction) != MDB_SUCCESS) return true;
  const bool has_writer = mdb_txn_id(transaction) != state.me_last_txnid;  // which has made this check itself
  const bool sound = has_writer || are_all_free(transaction, bytes / layout.ms_psize, pages);
  mdb_txn_abort(transaction);
  return !sound;
}

}  // namespace plenum
