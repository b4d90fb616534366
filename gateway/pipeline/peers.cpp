#include "gateway/pipeline/peers.h"

#include <algorithm>

#include "common/limits.h"

namespace plenum {
namespace {

// Outside workers need send no heartbeats, so only a failed send shows that one has gone.
constexpr int64_t probe_after_ms = 30'000;

}  // namespace

bool Peer::send(std::initializer_list<std::string_view> frames) {
  const bus::Sent sent = gone ? bus::Sent::gone : transport->send(frames, route);
  gone = sent == bus::Sent::gone;
  return sent == bus::Sent::yes;
}

void Peer::probe() { send({Packer().array(0).view()}); }

Peer* Peers::find(const Transport& transport, std::string_view route, const Account& account) {
  for (Peer& peer : peers_) {
    if (peer.transport != &transport || peer.route != route || peer.gone) continue;
    if (peer.identity.account.get() == &account) return &peer;
    peer.gone = true;
  }
  return nullptr;
}

Peer& Peers::add(Transport& transport, std::string_view route, Identity identity) {
  Peer& peer = peers_.emplace_back(Peer{&transport, std::string(route), std::move(identity)});
  changed_(peer);
  return peer;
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
    changed_(*peer);
    peer = peers_.erase(peer);
  }
}

void Peers::check_silent(int64_t now_ms) {
  for (Peer& peer : peers_) {
    const int64_t silence_ms = now_ms - peer.heard_ms;
    peer.gone |= peer.sends_heartbeats && silence_ms > limits::peer_silence_ms;
    if (silence_ms <= probe_after_ms) continue;
    peer.heard_ms = now_ms;
    peer.probe();
  }
}

}  // namespace plenum
