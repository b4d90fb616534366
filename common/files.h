// Files that only their owner may read. Failures throw, naming the path.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plenum {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

bool path_exists(const std::string& path);
std::vector<std::string> names_in(const std::string& folder);
std::string read_file(const std::string& path);
void make_private_folder(const std::string& path);
Descriptor open_folder(const std::string& path);
void sync_folder(const std::string& path);
// Empty, and open for writing.
Descriptor create_private_file(const std::string& path);
// Replaces the file at once, and syncs it.
void write_private_file(const std::string& path, std::string_view content);

// Each holds the lock until the descriptor closes. `try_lock_file` gives no descriptor if another process has it.
Descriptor lock_file(const std::string& path);
Descriptor try_lock_file(const std::string& path);

}  // namespace plenum
