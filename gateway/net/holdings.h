// Bounds the memory that connections make a gateway hold: input and output, subscriptions, and requests that wait.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace plenum {

class Connection;

class Holdings {
 public:
  // Call it often. Once the process is large, it looks at every connection. While those that hold much hold too much
  // together, it closes the largest of the address that holds the most, and last of all a download that is moving.
  void check(std::span<const std::unique_ptr<Connection>> connections);

 private:
  int64_t next_check_ms_ = 0;
  int64_t next_sweep_ms_ = 0;
  size_t swept_at_bytes_ = 0;
};

}  // namespace plenum
