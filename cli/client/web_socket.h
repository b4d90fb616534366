// A client's WebSocket, with text messages.
#pragma once

#include "cli/client/fault.h"
#include "cli/client/remote.h"

namespace plenum {

class WebSocket {
 public:
  struct Listener {
    std::function<void(std::string_view message)> on_message;
    std::function<void(const Fault&)> on_lost;  // at most once, also if it never opened
  };

  // `path` begins with the "/" after the URL's sub-path. The listener hears nothing once this is destroyed.
  WebSocket(Remote& remote, const std::string& path, Listener listener);
  WebSocket(const WebSocket&) = delete;
  ~WebSocket();

  // Messages wait until it is open.
  void send(std::string message);

 private:
  class Connection;
  std::shared_ptr<Connection> connection_;
};

}  // namespace plenum
