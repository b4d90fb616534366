// The one loop of a process: descriptors, ZeroMQ sockets and timers.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "common/files.h"

namespace plenum {

// As a time to wake.
constexpr int64_t never = std::numeric_limits<int64_t>::max();

class EventLoop {
 public:
  using Task = std::function<void()>;

  // Make it before any thread starts: it blocks the signals that `on_signal` may handle, and threads inherit that.
  EventLoop();

  // Each calls `readable` for as long as there is something to read.
  void watch(int descriptor, Task readable);
  void watch_socket(void* zmq_socket, Task readable);
  void forget_socket(void* zmq_socket);

  void after(int64_t delay_ms, Task task);
  void every(int64_t interval_ms, const Task& task);
  // Runs at the end of every turn, and returns the time by which it wants another.
  void each_turn(std::function<int64_t()> task);
  // SIGTERM and SIGINT stop the loop unless they are handled here. SIGCHLD may be handled too.
  void on_signal(std::initializer_list<int> signals, const Task& task);
  // The one call that other threads may make.
  void post(Task task);

  void run();
  void stop() { running_ = false; }
  // steady_ms at the start of this turn.
  int64_t now_ms() const { return now_ms_; }

 private:
  struct Source {
    void* socket;
    int descriptor;
    std::shared_ptr<Task> readable;
  };

  void turn(int64_t wake_ms);
  void take_signal();
  void run_posted();

  Descriptor signals_;
  Descriptor wake_;
  std::vector<Source> sources_;
  std::multimap<int64_t, Task> timers_;
  std::vector<std::function<int64_t()>> turn_tasks_;
  std::map<int, Task> signal_tasks_;
  std::mutex posted_mutex_;
  std::vector<Task> posted_;
  int64_t now_ms_;
  bool running_ = true;
};

}  // namespace plenum
