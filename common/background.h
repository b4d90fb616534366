// One thread for work that would stall the loop, such as encoding an image or recounting a runoff.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "common/event_loop.h"

namespace plenum {

class Background {
 public:
  explicit Background(EventLoop& loop) : loop_(loop) {}

  // Runs `work` on the thread and then `then` on the loop, where both are also destroyed.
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
  std::deque<Job> jobs_;  // only the loop touches the container
  std::deque<Job*> waiting_;
  std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace plenum
