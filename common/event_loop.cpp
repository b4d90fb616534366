#include "common/event_loop.h"

#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>
#include <zmq.h>

#include <algorithm>
#include <csignal>

#include "common/clock.h"
#include "common/error.h"

namespace plenum {

EventLoop::EventLoop() : wake_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)), now_ms_(steady_ms()) {
  sigset_t handled;
  sigemptyset(&handled);
  for (const int number : {SIGTERM, SIGINT, SIGCHLD}) sigaddset(&handled, number);
  sigprocmask(SIG_BLOCK, &handled, nullptr);
  signals_ = Descriptor(signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!signals_ || !wake_) throw_errno("cannot start the event loop");
  watch(signals_.number(), [this] { take_signal(); });
  watch(wake_.number(), [this] { run_posted(); });
  on_signal({SIGTERM, SIGINT}, [this] { stop(); });
}

void EventLoop::watch(int descriptor, Task readable) {
  sources_.push_back({nullptr, descriptor, std::make_shared<Task>(std::move(readable))});
}

void EventLoop::watch_socket(void* zmq_socket, Task readable) {
  sources_.push_back({zmq_socket, -1, std::make_shared<Task>(std::move(readable))});
}

// Only marks it, since a turn may be walking the sources.
void EventLoop::forget_socket(void* zmq_socket) {
  for (Source& source : sources_) {
    if (source.socket == zmq_socket) source.readable.reset();
  }
}

void EventLoop::after(int64_t delay_ms, Task task) { timers_.emplace(now_ms_ + delay_ms, std::move(task)); }

void EventLoop::every(int64_t interval_ms, const Task& task) {
  after(interval_ms, [this, interval_ms, task] {
    task();
    every(interval_ms, task);
  });
}

void EventLoop::each_turn(std::function<int64_t()> task) { turn_tasks_.push_back(std::move(task)); }

void EventLoop::on_signal(std::initializer_list<int> signals, const Task& task) {
  for (const int number : signals) signal_tasks_[number] = task;
}

void EventLoop::post(Task task) {
  const std::lock_guard lock(posted_mutex_);
  posted_.push_back(std::move(task));
  eventfd_write(wake_.number(), 1);
}

void EventLoop::run() {
  while (running_) {
    int64_t wake_ms = never;
    for (const auto& task : turn_tasks_) wake_ms = std::min(wake_ms, task());
    if (!timers_.empty()) wake_ms = std::min(wake_ms, timers_.begin()->first);
    if (running_) turn(wake_ms);
  }
}

void EventLoop::turn(int64_t wake_ms) {
  std::erase_if(sources_, [](const Source& source) { return !source.readable; });
  std::vector<zmq_pollitem_t> items;
  items.reserve(sources_.size());
  for (const Source& source : sources_) items.push_back({source.socket, source.descriptor, ZMQ_POLLIN, 0});
  const int64_t timeout_ms = wake_ms == never ? -1 : std::max<int64_t>(0, wake_ms - steady_ms());
  if (zmq_poll(items.data(), static_cast<int>(items.size()), timeout_ms) < 0 && errno != EINTR) throw_errno("poll");

  now_ms_ = steady_ms();
  for (size_t index = 0; index < items.size(); ++index) {
    if (items[index].revents == 0) continue;
    if (const std::shared_ptr<Task> readable = sources_[index].readable) (*readable)();
  }
  while (!timers_.empty() && timers_.begin()->first <= now_ms_) timers_.extract(timers_.begin()).mapped()();
}

void EventLoop::take_signal() {
  signalfd_siginfo signal{};
  if (read(signals_.number(), &signal, sizeof signal) != sizeof signal) return;
  const auto found = signal_tasks_.find(static_cast<int>(signal.ssi_signo));
  if (found != signal_tasks_.end()) Task(found->second)();
}

void EventLoop::run_posted() {
  eventfd_t count = 0;
  eventfd_read(wake_.number(), &count);
  std::vector<Task> tasks;
  {
    const std::lock_guard lock(posted_mutex_);
    tasks.swap(posted_);
  }
  for (const Task& task : tasks) task();
}

}  // namespace plenum
