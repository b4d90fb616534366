#include "storage/backup.h"

#include <algorithm>
#include <filesystem>

#include "common/encoding.h"
#include "common/files.h"
#include "common/format.h"
#include "common/log.h"
#include "storage/progress.h"
#include "storage/replica/bookmark.h"

namespace plenum {
namespace {

namespace fs = std::filesystem;

// No instance makes 100 diffs a millisecond. So that many for each since 1970 is past the seq of the original, even if
// that is a restored copy itself, and it fits a JavaScript number and a stamp for centuries. The least jump covers a
// wrong clock.
constexpr Seq diffs_per_ms = 100;
constexpr Seq least_jump = Seq{1} << 32;

std::string restore_mark(const std::string& data) { return data + "/store/restore"; }

void copy_instance(const std::string& data, const std::string& destination) {
  mark_unfinished(destination);
  for (const char* folder : {"/keys/", "/accounts/"}) {
    make_private_folder(destination + folder);
    for (const std::string& name : names_in(data + folder)) {
      if (!name.ends_with(".new")) write_private_file(destination + folder + name, read_file(data + folder + name));
    }
  }
  Store(data + "/store", Store::Access::read_only).copy_to(destination + "/store");
  write_private_file(restore_mark(destination), "");
  write_format(destination);
  sync_folder(destination + "/..");
}

}  // namespace

void write_backup(const std::string& data, const std::string& destination) {
  require_instance(data);
  const bool existed = path_exists(destination);
  if (existed && !(fs::is_directory(destination) && fs::is_empty(destination))) {
    throw std::runtime_error(destination + " exists already. A backup needs a new or empty folder.");
  }
  make_private_folder(destination);
  try {
    copy_instance(data, destination);
  } catch (const std::exception&) {
    for (const std::string& name : names_in(destination)) fs::remove_all(destination + '/' + name);
    if (!existed) fs::remove(destination);
    throw;
  }
}

// A crash before the mark is removed only repeats the jump.
void finish_restore(const std::string& data, int64_t now_ms) {
  if (!path_exists(restore_mark(data))) return;
  Store store(data + "/store");
  store.begin_writing();
  Progress progress = Progress::load(store);
  const Seq copied_at = progress.seq;
  progress.seq = std::max(copied_at + least_jump, static_cast<Seq>(now_ms) * diffs_per_ms);
  progress.restored_at = progress.diffs_after = progress.seq;
  progress.diff_bytes = 0;
  store.erase_range(Table::diffs, "", to_key(progress.seq));
  replica::Bookmark::remove_from(store);
  progress.save(store);
  store.commit();
  skip_restore(data);
  log::info("restored from a backup", {{"copiedAtSeq", copied_at}, {"seq", progress.seq}});
}

void skip_restore(const std::string& data) {
  if (fs::remove(restore_mark(data))) sync_folder(data + "/store");
}

}  // namespace plenum
