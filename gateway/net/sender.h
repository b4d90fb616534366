// Writes to many sockets without waiting. Where the kernel allows io_uring, a long list is one system call.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

struct io_uring;

namespace plenum {

class BatchSender {
 public:
  static constexpr size_t most_writes = 256;

  struct Write {
    int socket;
    std::string_view bytes;
    int64_t result = 0;  // the bytes taken, or minus errno
  };

  BatchSender();
  ~BatchSender();

  void send(std::span<Write> writes);

 private:
  std::unique_ptr<io_uring> ring_;  // null where io_uring is off, as in many containers
};

}  // namespace plenum
