// A path that nothing else uses, which is removed with all that is in it.
#pragma once

#include <filesystem>
#include <string>

#include "common/crypto.h"
#include "common/encoding.h"

namespace plenum {

struct TemporaryFolder {
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(path); }

  std::string path = std::filesystem::temp_directory_path() / ("plenum-unit-" + to_hex(random_bytes(8)));
};

}  // namespace plenum
