// Who is connected to the gateway's end of the bus, as which account, and sending to them.
#pragma once

#include <functional>
#include <list>

#include "bus/heartbeat.h"
#include "bus/socket.h"
#include "gateway/caller.h"

namespace plenum {

// What carries messages to peers: a socket, or a simulation's network.
class Transport {
 public:
  virtual ~Transport() = default;
  virtual bus::Sent send(std::initializer_list<std::string_view> frames, std::string_view route) = 0;
  // Its peers are on this machine.
  virtual bool is_local() const = 0;
};

// What stays with a peer between its messages of packets.
class PeerSession {
 public:
  virtual ~PeerSession() = default;
  virtual void receive(std::string_view packets) = 0;
  // Sends what has been queued.
  virtual void flush() = 0;
};

struct Peer {
  Transport* transport;
  std::string route;
  Identity identity;
  uint64_t number = random_number();
  int64_t heard_ms = 0;
  bool sends_heartbeats = false;
  bus::Heartbeat status;  // the last of them
  bool gone = false;
  std::unique_ptr<PeerSession> session;

  const std::string& name() const { return identity.account->name; }
  // False if its queue is full or it has gone.
  bool send(std::initializer_list<std::string_view> frames);
  // Sends no packets, which shows whether it has gone.
  void probe();
};

class Peers {
 public:
  // `changed` is called when a peer has come, or is about to be forgotten.
  explicit Peers(std::function<void(Peer& peer)> changed) : changed_(std::move(changed)) {}

  // Null unless that account is there. A peer may choose its route, so any other account that had it has gone.
  Peer* find(const Transport& transport, std::string_view route, const Account& account);
  Peer& add(Transport& transport, std::string_view route, Identity identity);

  std::list<Peer>& all() { return peers_; }
  // Takes turns among the peers of one account. False if none could take the message.
  bool send_to_one(std::string_view account, std::initializer_list<std::string_view> frames);
  bool has(std::string_view account) const;
  // Sends queued packets, and forgets the peers that have gone.
  void flush();
  // Finds out which of the silent ones have gone.
  void check_silent(int64_t now_ms);

 private:
  std::function<void(Peer&)> changed_;
  std::list<Peer> peers_;
};

}  // namespace plenum
