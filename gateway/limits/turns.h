// The one way in which a gateway shares out something scarce. Work waits here, and goes first to the address that has
// had the least, and within it to the sender that has had the least. What a job cost is charged when it ends, so a job
// of any sort is covered. Nobody waits unless the window is full. It has no sockets, and time is an input.
#pragma once

#include <cstdint>
#include <memory>

#include "gateway/caller.h"

namespace plenum {

class Turns {
 public:
  class Job {
   public:
    virtual ~Job() = default;
    // False once it has given up.
    virtual bool is_wanted(int64_t /*now_ms*/) { return true; }
    // A guess at its cost.
    virtual int64_t expected_us() const { return 0; }
    // True if it is now under way, until `finish`.
    virtual bool start() = 0;
  };

  // How many jobs may be under way.
  Turns(size_t window, size_t window_for_an_address);
  ~Turns();

  // One sender's jobs start in order. It may start at once.
  void add(const Payer& payer, std::shared_ptr<Job> job, int64_t now_ms);
  // For a job that was under way, and has to be started again.
  void put_back(const Payer& payer, std::shared_ptr<Job> job);
  // The job keeps its place in the windows until `rest_until_ms`.
  void finish(const Payer& payer, int64_t cost_us, int64_t rest_until_ms = 0);
  // Starts what it can. Returns when it next wants to.
  int64_t pump(int64_t now_ms);

  size_t window() const { return window_; }
  void set_window(size_t window) { window_ = window; }
  size_t waiting() const { return waiting_; }
  bool is_idle() const { return waiting_ == 0 && under_way_ == 0; }

 private:
  struct State;

  void release(const Payer& payer);
  void tidy(int64_t now_ms);

  std::unique_ptr<State> state_;
  size_t window_;
  size_t waiting_ = 0;
  size_t under_way_ = 0;
  int64_t tidy_ms_ = 0;
  bool is_pumping_ = false;
};

}  // namespace plenum
