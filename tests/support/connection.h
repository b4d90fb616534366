#pragma once

#include <map>

#include "gateway/pipeline/requests.h"

namespace plenum {

// Passes each answer to a callback, and times out those that are open when it is dropped.
class TestConnection final : public Client {
 public:
  using Client::Client;
  using Then = std::function<void(const Result<Value>& answer)>;

  void publish(Requests& requests, std::string_view channel, View message, Then then) {
    open_.emplace(++last_call_, std::move(then));
    if (channel == "poll/get") return requests.get(*this, last_call_, message);
    requests.put(*this, last_call_, message);
  }
  void answer(Call call, int /*http_status*/, View answer) override { open_.extract(*call).mapped()(Value(answer)); }
  void refuse(Call call, const Error& error) override { open_.extract(*call).mapped()(error); }
  void deliver(const Publication& /*publication*/) override {}
  bool is_slow() const override { return false; }
  void cut_off() override {
    while (!open_.empty())
      refuse(open_.begin()->first, refused<Code::timeout, "connectionLost", "The connection was lost.">());
  }

 private:
  std::map<int64_t, Then> open_;
  int64_t last_call_ = 0;
};

}  // namespace plenum
