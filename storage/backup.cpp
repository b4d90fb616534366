#include "storage/backup.h"

#include <filesystem>

#include "common/files.h"
#include "common/format.h"
#include "common/log.h"
#include "storage/progress.h"
#include "storage/replica/bookmark.h"
#include "storage/soundness/repair.h"

namespace plenum {
namespace {

namespace fs = std::filesystem;

std::string restore_mark(const std::string& data) { return data + "/store/restore"; }

void copy_instance(const std::string& data, const std::string& destination) {
  mark_unfinished(destination);
  for (const char* folder : {"/keys/", "/accounts/"}) {
    make_private_folder(destination + folder);
    for (const std::string& name : names_in(data + folder)) {
      if (!name.ends_with(".new")) write_private_file(destination + folder + name, read_file(data + folder + name));
    }
  }
  // The answers that wait for a gateway may repeat text that has been erased since.
  if (copy_store(data + "/store", destination + "/store", false).has_damage()) {
    throw std::runtime_error(data + "/store/data.mdb is damaged, so no backup was made. `plenum check` says where.");
  }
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
  progress.forget_history(store, now_ms);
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
