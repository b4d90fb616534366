// The client's side of the SocketCluster protocol, as docs/protocol.md describes it.
#pragma once

#include <map>

#include "cli/client/web_socket.h"

namespace plenum {

// Any refusal, or a call with no answer in `patience_ms`, closes it and goes to `on_fault`. It can then be opened
// again. The remote's loop must not run once this is destroyed.
class SocketClient {
 public:
  using Then = std::function<void(const Value&)>;

  SocketClient(Remote& remote, std::function<void(const Fault&)> on_fault)
      : remote_(remote), on_fault_(std::move(on_fault)) {}

  // With no token, the server makes a new voter. `then` gets the handshake's answer.
  void open(const std::string& token, Then then);
  bool is_open() const { return socket_ != nullptr; }
  void close();

  // While it is closed, these do nothing.
  void publish(std::string_view channel, Value data, Then then);
  void subscribe(const std::string& channel, Value data, Then on_message);
  // `on_change` gets all of the node's fields each time.
  void watch(const std::string& node, Then on_change, Value data = {});
  void unwatch(const std::string& node);

 private:
  void call(std::string_view event, Value data, Then then);
  void take_message(std::string_view message);
  void take_packet(const Value& packet);
  void fail(const Fault& fault);

  Remote& remote_;
  std::function<void(const Fault&)> on_fault_;
  std::unique_ptr<WebSocket> socket_;
  int64_t last_call_ = 0;
  std::map<int64_t, Then> calls_;
  std::map<std::string, Then, std::less<>> channels_;
};

}  // namespace plenum
