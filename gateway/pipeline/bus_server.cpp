#include "gateway/pipeline/bus_server.h"

#include "common/encoding.h"
#include "common/limits.h"
#include "common/log.h"

namespace plenum {
namespace {

constexpr int most_messages_a_turn = 64;

// ZAP runs once a connection. With the key in its user id, a connection dies with the key, not just with the name.
std::string user_id_of(const Account& account) { return account.name + ' ' + to_hex(account.public_key); }

}  // namespace

BusServer::BusServer(EventLoop& loop, const Settings& settings, const Identities& identities, Router& router)
    : identities_(identities), router_(router) {
  loop.watch_socket(authenticator_.handle(), [this] { authenticate(); });
  const Signer signer = load_signer(settings.data, "gateway");
  listeners_.emplace_back(bus::Socket::listen(bus::local_endpoint(settings.data, settings.gateway_index), signer),
                          true);
  const auto outside = bus::outside_endpoints(settings);
  if (const auto index = static_cast<size_t>(settings.gateway_index); index < outside.size()) {
    listeners_.emplace_back(bus::Socket::listen(outside[index], signer), false);
  }
  for (Listener& listener : listeners_) {
    loop.watch_socket(listener.socket.handle(), [this, &listener] { receive(listener); });
  }
  loop.every(limits::heartbeat_ms, [this] {
    for (Peer& peer : router_.peers().all()) peer.gone |= !identities_.is_current(peer.identity);
    router_.beat();
  });
}

// A ZAP request is: version, request id, domain, address, routing id, mechanism, credentials.
void BusServer::authenticate() {
  const bus::Frames& request = authenticator_.receive();
  if (request.empty()) return;
  const std::string user_id = account_for(request);
  if (user_id.empty()) log::warn("bus sign-in refused");
  authenticator_.send({request[0], request[1], user_id.empty() ? "400" : "200", "", user_id, ""});
}

std::string BusServer::account_for(const bus::Frames& request) const {
  for (const auto& [name, account] : identities_.accounts()) {
    const bool proven = request[5] == "CURVE"
                            ? request[6] == curve_public_key(account->public_key)
                            : request[5] == "PLAIN" && request[6] == name && is_bus_password(*account, request[7]);
    if (proven) return user_id_of(*account);
  }
  return "";
}

void BusServer::receive(Listener& listener) {
  for (int count = 0; count < most_messages_a_turn; ++count) {
    bus::Frames frames = listener.socket.receive();
    if (frames.empty()) return;
    Peer* peer = peer_for(listener, frames[0]);
    if (peer == nullptr) continue;
    frames.erase(frames.begin());
    router_.receive(*peer, frames);
  }
}

// A peer may choose its routing id, so the account is checked on every message.
Peer* BusServer::peer_for(Listener& listener, std::string_view route) {
  const std::string_view user_id = listener.socket.sender();
  const auto account = identities_.accounts().find(user_id.substr(0, user_id.find(' ')));
  if (account == identities_.accounts().end() || user_id != user_id_of(*account->second)) return nullptr;
  if (Peer* known = router_.peers().find(listener, route, *account->second)) return known;
  return &router_.peers().add(listener, route, identities_.identity_of(account->second));
}

}  // namespace plenum
