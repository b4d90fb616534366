// The gateway's end of the bus: who is connected, as which account, and sending to them.
#pragma once

#include <functional>
#include <list>
#include <map>

#include "bus/socket.h"
#include "common/event_loop.h"
#include "gateway/client.h"
#include "gateway/identities.h"

namespace plenum {

class Peers;

// What stays with a peer between its messages of packets.
class PeerSession {
 public:
  virtual ~PeerSession() = default;
  virtual void receive(std::string_view packets) = 0;
  // Sends what has been queued.
  virtual void flush() = 0;
};

struct Peer {
  bus::Socket* socket;
  std::string route;
  Identity identity;
  uint64_t number = random_number();
  int64_t heard_ms = 0;
  Value status;        // from its last heartbeat
  bool local = false;  // on this machine
  bool gone = false;
  std::unique_ptr<PeerSession> session;

  const std::string& name() const { return identity.account->name; }
  // False if its queue is full or it has gone.
  bool send(std::initializer_list<std::string_view> frames);
};

class Peers {
 public:
  struct Handlers {
    // A message between stages, other than a heartbeat. The handler checks who sent it.
    std::function<void(Peer& peer, const bus::Frames& frames)> message;
    // A peer has come, or is about to be forgotten.
    std::function<void(Peer& peer)> changed;
    std::function<std::unique_ptr<PeerSession>(Peer& peer)> open_session;
    // Whether another peer does this one's job, so that it need send no news for now.
    std::function<bool(const Peer& peer)> is_spare;
    std::function<Seq()> seq;
  };

  Peers(EventLoop& loop, const Settings& settings, const Identities& identities, Handlers handlers);

  std::list<Peer>& all() { return peers_; }
  // Takes turns among the peers of one account. False if none could take the message.
  bool send_to_one(std::string_view account, std::initializer_list<std::string_view> frames);
  bool has(std::string_view account) const;
  // Sends queued packets, and forgets the peers that have gone.
  void flush();

 private:
  void authenticate();
  std::string account_for(const bus::Frames& request) const;
  void receive(bus::Socket& socket);
  Peer* peer_for(bus::Socket& socket, std::string_view route);
  Value hello_for(const Peer& peer) const;
  void check_on_peers();

  EventLoop& loop_;
  const Identities& identities_;
  Handlers handlers_;
  bus::Socket authenticator_ = bus::Socket::authenticator();
  std::list<bus::Socket> sockets_;
  std::list<Peer> peers_;
};

}  // namespace plenum
