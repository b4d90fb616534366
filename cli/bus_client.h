// The operator commands' way to a running server: an account on the bus, linked to each gateway of this machine.
#pragma once

#include <map>
#include <string>

#include "bus/links.h"

namespace plenum {

class BusClient {
 public:
  using Then = std::function<void(const Value& data)>;

  BusClient(const Settings& settings, const std::string& account);

  // Runs until `stop` or a signal. Throws if no gateway answers at first, or a call is refused or goes unanswered.
  void run();
  void stop() { loop_.stop(); }
  EventLoop& loop() { return loop_; }
  const bus::Links& links() const { return links_; }
  void call(size_t gateway, std::string_view event, const Value& data, Then then);
  // Stops waiting for their answers.
  void forget_calls() { calls_.clear(); }

  // A gateway has answered for the first time, restarted or fallen silent. Its subscriptions have ended.
  std::function<void(size_t gateway)> on_change;
  Then on_message = [](const Value&) {};

 private:
  void receive(const Value& packet);
  void changed(size_t gateway);

  Settings settings_;
  std::string account_;
  EventLoop loop_;
  std::map<int64_t, Then> calls_;
  int64_t last_call_ = 0;
  bool was_linked_ = false;
  bus::Links links_;
};

// Publishes once and returns the answer. Throws the refusal.
Value publish_once(const Settings& settings, const std::string& account, std::string_view channel, const Value& data);

}  // namespace plenum
