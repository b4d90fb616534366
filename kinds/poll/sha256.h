// SHA-256 of many short messages. A processor overlaps hashes that follow each other directly and don't depend on each
// other, which nearly halves their cost.
#pragma once

#include <string_view>
#include <vector>

#include "common/buffer.h"
#include "common/crypto.h"

namespace plenum::poll {

class Sha256Queue {
 public:
  // The message is the two parts together.
  void add(std::string_view first, std::string_view second = {});
  // The hashes of what was added, in order. It leaves the queue empty.
  std::vector<Digest> take_hashes();

 private:
  Buffer padded_;
  std::vector<size_t> ends_;
};

}  // namespace plenum::poll
