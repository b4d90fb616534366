#include "gateway/pipeline/peers.h"

#include <algorithm>

#include "common/encoding.h"
#include "common/limits.h"
#include "common/log.h"

namespace plenum {
namespace {

constexpr int most_messages_a_turn = 64;
// Outside workers need send no heartbeats, so only a failed send shows that one has gone.
constexpr int64_t probe_after_ms = 30'000;

// ZAP runs once a connection. With the key in its user id, a connection dies with the key, not just with the name.
std::string user_id_of(const Account& account) { return account.name + ' ' + to_hex(account.public_key); }

}  // namespace

bool Peer::send(std::initializer_list<std::string_view> frames) {
  const bus::Sent sent = gone ? bus::Sent::gone : socket->send(frames, route);
  gone = sent == bus::Sent::gone;
  return sent == bus::Sent::yes;
}

Peers::Peers(EventLoop& loop, const Settings& settings, const Identities& identities, Handlers handlers)
    : loop_(loop), identities_(identities), handlers_(std::move(handlers)) {
  loop.watch_socket(authenticator_.handle(), [this] { authenticate(); });
  const Signer signer = load_signer(settings.data, "gateway");
  sockets_.push_back(bus::Socket::listen(bus::local_endpoint(settings.data, settings.gateway_index), signer));
  const auto outside = bus::outside_endpoints(settings);
  if (const auto index = static_cast<size_t>(settings.gateway_index); index < outside.size()) {
    sockets_.push_back(bus::Socket::listen(outside[index], signer));
  }
  for (bus::Socket& socket : sockets_) loop.watch_socket(socket.handle(), [this, &socket] { receive(socket); });
  loop.every(limits::heartbeat_ms, [this] { check_on_peers(); });
}

bool Peers::send_to_one(std::string_view account, std::initializer_list<std::string_view> frames) {
  for (auto peer = peers_.begin(); peer != peers_.end(); ++peer) {
    if (peer->name() != account || !peer->send(frames)) continue;
    peers_.splice(peers_.end(), peers_, peer);
    return true;
  }
  return false;
}

bool Peers::has(std::string_view account) const {
  return std::any_of(peers_.begin(), peers_.end(),
                     [&](const Peer& peer) { return peer.name() == account && !peer.gone; });
}

void Peers::flush() {
  for (auto peer = peers_.begin(); peer != peers_.end();) {
    if (peer->session) peer->session->flush();
    if (!peer->gone) {
      ++peer;
      continue;
    }
    handlers_.changed(*peer);
    peer = peers_.erase(peer);
  }
}

// A ZAP request is: version, request id, domain, address, routing id, mechanism, credentials.
void Peers::authenticate() {
  const bus::Frames& request = authenticator_.receive();
  if (request.empty()) return;
  const std::string user_id = account_for(request);
  if (user_id.empty()) log::warn("bus sign-in refused");
  authenticator_.send({request[0], request[1], user_id.empty() ? "400" : "200", "", user_id, ""});
}

std::string Peers::account_for(const bus::Frames& request) const {
  for (const auto& [name, account] : identities_.accounts()) {
    const bool proven = request[5] == "CURVE"
                            ? request[6] == curve_public_key(account->public_key)
                            : request[5] == "PLAIN" && request[6] == name && is_bus_password(*account, request[7]);
    if (proven) return user_id_of(*account);
  }
  return "";
}

void Peers::receive(bus::Socket& socket) {
  for (int count = 0; count < most_messages_a_turn; ++count) {
    bus::Frames frames = socket.receive();
    if (frames.empty()) return;
    Peer* peer = peer_for(socket, frames[0]);
    if (peer == nullptr) continue;
    peer->heard_ms = loop_.now_ms();
    frames.erase(frames.begin());
    if (frames.size() == 1) {
      if (!peer->session) peer->session = handlers_.open_session(*peer);
      peer->session->receive(frames[0]);
    } else if (frames[0] == bus::tag::hello) {
      Document document;
      if (const auto status = document.parse_msgpack(frames[1])) peer->status = Value(*status);
      peer->send({bus::tag::hello, to_msgpack(hello_for(*peer))});
    } else {
      handlers_.message(*peer, frames);
    }
  }
}

// A peer may choose its routing id, so the account is checked on every message.
Peer* Peers::peer_for(bus::Socket& socket, std::string_view route) {
  const std::string_view user_id = socket.sender();
  const auto account = identities_.accounts().find(user_id.substr(0, user_id.find(' ')));
  if (account == identities_.accounts().end() || user_id != user_id_of(*account->second)) return nullptr;
  for (Peer& peer : peers_) {
    if (peer.socket != &socket || peer.route != route || peer.gone) continue;
    if (peer.identity.account == account->second) return &peer;
    peer.gone = true;
  }
  Peer& peer = peers_.emplace_back(Peer{&socket, std::string(route), identities_.identity_of(account->second)});
  peer.local = &socket == &sockets_.front();
  handlers_.changed(peer);
  return &peer;
}

// Each machine's validator says where that machine's gateways listen. See bus/links.h.
Value Peers::hello_for(const Peer& peer) const {
  Value gateways = Value::array();
  for (const Peer& other : peers_) {
    if (other.name() != "validator") continue;
    for (const Value& endpoint : other.status["gateways"].items()) gateways.push(endpoint);
  }
  return Value::object({{"session", peer.number},
                        {"gateways", gateways},
                        {"spare", handlers_.is_spare(peer)},
                        {"seq", handlers_.seq()}});
}

void Peers::check_on_peers() {
  for (Peer& peer : peers_) {
    const int64_t silence_ms = loop_.now_ms() - peer.heard_ms;
    const bool sends_heartbeats = !peer.status.is_null();
    peer.gone |= !identities_.is_current(peer.identity) || (sends_heartbeats && silence_ms > limits::peer_silence_ms);
    if (silence_ms <= probe_after_ms) continue;
    peer.heard_ms = loop_.now_ms();
    peer.send({to_msgpack(Value::array())});
  }
}

}  // namespace plenum
