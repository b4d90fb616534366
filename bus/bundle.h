// Gathers small messages into msgpack arrays. A socket queues only a few hundred messages, however small, and drops the
// rest, so whatever can come in a burst is sent through one of these.
#pragma once

#include <functional>
#include <string_view>

#include "common/packer.h"

namespace plenum::bus {

class Bundle {
 public:
  explicit Bundle(std::function<void(std::string_view array)> send) : send_(std::move(send)) {}

  void add(std::string_view packed);
  // Call it at the end of each turn.
  void flush();
  void clear();

 private:
  std::function<void(std::string_view)> send_;
  Packer gathered_;
  size_t count_ = 0;
};

}  // namespace plenum::bus
