#include "common/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "common/error.h"

namespace plenum {
namespace {

namespace fs = std::filesystem;

Descriptor open_path(const std::string& path, int flags) {
  Descriptor file(open(path.c_str(), flags | O_CLOEXEC, 0600));
  if (!file) throw_errno("cannot open " + path);
  return file;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool path_exists(const std::string& path) { return fs::exists(path); }

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
  return names;
}

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw_errno("cannot read " + path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void make_private_folder(const std::string& path) {
  if (fs::create_directories(path)) fs::permissions(path, fs::perms::owner_all);
}

Descriptor open_folder(const std::string& path) { return open_path(path, O_RDONLY | O_DIRECTORY); }

void sync_folder(const std::string& path) {
  if (fsync(open_folder(path).number()) != 0) throw_errno("cannot sync " + path);
}

Descriptor create_private_file(const std::string& path) { return open_path(path, O_WRONLY | O_CREAT | O_TRUNC); }

void write_private_file(const std::string& path, std::string_view content) {
  const std::string draft = path + ".new";
  const Descriptor file = create_private_file(draft);
  const bool written = write(file.number(), content.data(), content.size()) == static_cast<ssize_t>(content.size());
  if (!written || fsync(file.number()) != 0) throw_errno("cannot write " + path);
  fs::rename(draft, path);
  sync_folder(fs::absolute(path).parent_path());
}

Descriptor lock_file(const std::string& path) {
  Descriptor file = open_path(path, O_RDWR | O_CREAT);
  if (flock(file.number(), LOCK_EX) != 0) throw_errno("cannot lock " + path);
  return file;
}

Descriptor try_lock_file(const std::string& path) {
  Descriptor file = open_path(path, O_RDWR | O_CREAT);
  return flock(file.number(), LOCK_EX | LOCK_NB) == 0 ? std::move(file) : Descriptor();
}

}  // namespace plenum
