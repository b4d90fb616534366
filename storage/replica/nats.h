// nats.c behind a narrow header. It reconnects for ever, and drops what it cannot send or hold.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/crypto.h"
#include "common/event_loop.h"
#include "common/settings.h"

namespace plenum::replica {

// What a replica signs in with, unless a server's URL has a user of its own.
constexpr const char* nats_user = "plenum";
std::string nats_password(const Secret& secret);

class Nats {
 public:
  struct Message {
    std::string subject;
    std::string data;
    uint64_t position;  // in the stream that republished it, or 0
  };
  using Handler = std::function<void(const Message& message)>;

  // Returns before it has connected. Handlers run on the loop.
  Nats(EventLoop& loop, const Settings& settings, const std::string& password);
  ~Nats();

  void subscribe(const std::string& subject, Handler handler);
  void publish(const std::string& subject, std::string_view data, const std::string& reply_subject);
  // Why it is not connected, or nothing.
  std::string trouble() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace plenum::replica
