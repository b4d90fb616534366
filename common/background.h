// Threads for work that would stall the loop, such as encoding an image or recounting a runoff.
#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <thread>

#include "common/event_loop.h"

namespace plenum {

class Background {
 public:
  Background(EventLoop& loop, size_t thread_count);

  // Runs `work` on one of the threads and then `then` on the loop, where both are also destroyed.
  void run(EventLoop::Task work, EventLoop::Task then);

 private:
  struct Job {
    EventLoop::Task work;
    EventLoop::Task then;
  };

  void serve(const std::stop_token& stop);

  EventLoop& loop_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::list<Job> jobs_;  // only the loop touches the container
  std::deque<std::list<Job>::iterator> waiting_;
  std::vector<std::jthread> threads_;
};

}  // namespace plenum
