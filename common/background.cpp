#include "common/background.h"

#include <unistd.h>

#include <tuple>

namespace plenum {
namespace {

// On a shared core it gives way to requests, and still gets a third as much time as each of their stages.
constexpr int niceness = 5;

}  // namespace

Background::Background(EventLoop& loop, size_t thread_count) : loop_(loop) {
  while (threads_.size() < thread_count) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
}

void Background::run(EventLoop::Task work, EventLoop::Task then) {
  const auto job = jobs_.insert(jobs_.end(), {std::move(work), std::move(then)});
  const std::lock_guard lock(mutex_);
  waiting_.push_back(job);
  wake_.notify_one();
}

void Background::serve(const std::stop_token& stop) {
  std::ignore = nice(niceness);  // Linux applies it to this thread alone
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
    const auto job = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    job->work();
    loop_.post([this, job] {
      job->then();
      jobs_.erase(job);
    });
    lock.lock();
  }
}

}  // namespace plenum
