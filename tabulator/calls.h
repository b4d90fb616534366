// A tabulator's requests to its gateway, as SocketCluster packets. Each is repeated until it is answered.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "bus/bundle.h"
#include "common/value.h"

namespace plenum {

class Calls {
 public:
  // Gets null if the item is gone.
  using Then = std::function<void(View answer)>;

  explicit Calls(std::function<void(std::string_view packets)> send) : unsent_(std::move(send)) {}

  void publish(std::string_view channel, const Value& data, int64_t now_ms, Then then);
  void receive(View packet, int64_t now_ms);
  // Sends the new calls and the overdue ones. Returns when it next wants to.
  int64_t flush(int64_t now_ms);
  void forget_all();

 private:
  struct Call {
    std::string packet;
    int64_t repeat_ms;
    Then then;
  };

  bus::Bundle unsent_;
  std::map<int64_t, Call> open_;
  int64_t last_number_ = 0;
};

}  // namespace plenum
