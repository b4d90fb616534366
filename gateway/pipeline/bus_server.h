// The gateway's sockets on the bus. It signs workers in, and gives their messages to the Router.
#pragma once

#include <list>

#include "common/event_loop.h"
#include "gateway/identities.h"
#include "gateway/pipeline/router.h"

namespace plenum {

class BusServer {
 public:
  BusServer(EventLoop& loop, const Settings& settings, const Identities& identities, Router& router);

 private:
  struct Listener final : Transport {
    Listener(bus::Socket listening, bool on_this_machine) : socket(std::move(listening)), local(on_this_machine) {}
    bus::Sent send(std::initializer_list<std::string_view> frames, std::string_view route) override {
      return socket.send(frames, route);
    }
    bool is_local() const override { return local; }

    bus::Socket socket;
    bool local;
  };

  void authenticate();
  std::string account_for(const bus::Frames& request) const;
  void receive(Listener& listener);
  Peer* peer_for(Listener& listener, std::string_view route);

  const Identities& identities_;
  Router& router_;
  bus::Socket authenticator_ = bus::Socket::authenticator();
  std::list<Listener> listeners_;
};

}  // namespace plenum
