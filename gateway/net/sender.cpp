#include "gateway/net/sender.h"

#include <liburing.h>
#include <sys/socket.h>

#include "common/error.h"

namespace plenum {
namespace {

constexpr size_t least_batched = 16;
// With MSG_DONTWAIT each send completes during the submission, so no buffer outlives the call.
constexpr int send_flags = MSG_NOSIGNAL | MSG_DONTWAIT;

}  // namespace

BatchSender::BatchSender() : ring_(std::make_unique<io_uring>()) {
  constexpr unsigned flags = IORING_SETUP_SUBMIT_ALL | IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN;
  if (io_uring_queue_init(most_writes, ring_.get(), flags) != 0) ring_.reset();
}

BatchSender::~BatchSender() {
  if (ring_) io_uring_queue_exit(ring_.get());
}

void BatchSender::send(std::span<Write> writes) {
  if (!ring_ || writes.size() < least_batched) {
    for (Write& write : writes) {
      const ssize_t size = ::send(write.socket, write.bytes.data(), write.bytes.size(), send_flags);
      write.result = size < 0 ? -errno : size;
    }
    return;
  }
  ensure(writes.size() <= most_writes, "too many writes for the ring");
  for (Write& write : writes) {
    io_uring_sqe* entry = io_uring_get_sqe(ring_.get());
    io_uring_prep_send(entry, write.socket, write.bytes.data(), write.bytes.size(), send_flags);
    io_uring_sqe_set_data(entry, &write);
  }
  for (auto left = static_cast<unsigned>(writes.size()); left > 0;) {
    const int submitted = io_uring_submit_and_wait(ring_.get(), left);
    ensure(submitted >= 0 || submitted == -EINTR || submitted == -EAGAIN, "io_uring refused a batch of writes");
    for (io_uring_cqe* done = nullptr; io_uring_peek_cqe(ring_.get(), &done) == 0; --left) {
      static_cast<Write*>(io_uring_cqe_get_data(done))->result = done->res;
      io_uring_cqe_seen(ring_.get(), done);
    }
  }
}

}  // namespace plenum
