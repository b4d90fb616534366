// A worker's connections to every gateway, kept alive by heartbeats.
//
// A heartbeat says where the worker's own machine listens, and the answer says where all the machines do that the
// gateway knows of. So a machine joins by connecting to any one gateway, and `size` can grow.
#pragma once

#include <functional>
#include <optional>

#include "bus/heartbeat.h"
#include "bus/socket.h"
#include "common/event_loop.h"

namespace plenum::bus {

class Links {
 public:
  struct Handlers {
    std::function<void(size_t gateway, const Frames& frames)> message;
    // What to tell this gateway in each heartbeat.
    std::function<Heartbeat(size_t gateway)> status = [](size_t) { return Heartbeat(); };
    // A gateway has answered for the first time, restarted or fallen silent. What was sent to it may be lost.
    std::function<void(size_t gateway)> changed = [](size_t) {};
  };

  Links(EventLoop& loop, const Settings& settings, std::string account, Handlers handlers);

  size_t size() const { return links_.size(); }
  bool is_alive(size_t gateway) const { return links_[gateway].session != 0; }
  std::optional<size_t> first_alive() const;
  // For storage: the gateway follows another replica, and wants no news from this one.
  bool is_spare(size_t gateway) const { return links_[gateway].spare; }
  // The newest diff that the gateway had seen at its last heartbeat.
  uint64_t seq_of(size_t gateway) const { return links_[gateway].seq; }
  bool send(size_t gateway, std::initializer_list<std::string_view> frames);
  void send_to_all_but(size_t gateway, std::initializer_list<std::string_view> frames);
  // Sends a heartbeat now.
  void greet(size_t gateway);

 private:
  struct Link {
    std::string endpoint;
    std::optional<Socket> socket;
    uint64_t session = 0;  // the gateway's number for this connection
    uint64_t seq = 0;
    bool spare = false;
    int unanswered = 0;
    int64_t greeted_ms = 0;
    int64_t forget_ms = never;  // for a gateway that it was only told about
  };

  void connect(size_t gateway);
  void receive(size_t gateway);
  void learn_of(const std::string& endpoint);
  void set_session(size_t gateway, uint64_t session);
  int64_t keep_alive();

  EventLoop& loop_;
  std::string account_;
  Signer signer_;
  std::string gateway_key_;
  std::vector<std::string> own_endpoints_;
  Handlers handlers_;
  std::vector<Link> links_;
};

}  // namespace plenum::bus
