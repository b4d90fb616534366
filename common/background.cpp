#include "common/background.h"

#include <unistd.h>

#include <tuple>

namespace plenum {
namespace {

// On a shared core it gives way to requests, and still gets a third as much time as each of their stages.
constexpr int niceness = 5;

}  // namespace

void Background::run(EventLoop::Task work, EventLoop::Task then) {
  Job& job = jobs_.emplace_back(Job{std::move(work), std::move(then)});
  const std::lock_guard lock(mutex_);
  waiting_.push_back(&job);
  wake_.notify_one();
}

void Background::serve(const std::stop_token& stop) {
  std::ignore = nice(niceness);  // Linux applies it to this thread alone
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
    const Job* job = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    job->work();
    loop_.post([this] {
      jobs_.front().then();
      jobs_.pop_front();
    });
    lock.lock();
  }
}

}  // namespace plenum
