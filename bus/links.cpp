#include "bus/links.h"

#include "common/accounts.h"
#include "common/limits.h"
#include "common/packer.h"

namespace plenum::bus {
namespace {

constexpr int64_t searching_interval_ms = 20;
constexpr int most_messages_a_turn = 64;

}  // namespace

Links::Links(EventLoop& loop, const Settings& settings, std::string account, Handlers handlers)
    : loop_(loop),
      account_(std::move(account)),
      signer_(load_signer(settings.data, account_)),
      gateway_key_(load_account(settings.data, "gateway").public_key),
      handlers_(std::move(handlers)) {
  for (std::string& endpoint : gateway_endpoints(settings)) links_.push_back({std::move(endpoint)});
  for (size_t gateway = 0; gateway < size(); ++gateway) connect(gateway);
  loop_.each_turn([this] { return keep_alive(); });
}

bool Links::send(size_t gateway, std::initializer_list<std::string_view> frames) {
  return links_[gateway].socket->send(frames) == Sent::yes;
}

void Links::send_to_all_but(size_t gateway, std::initializer_list<std::string_view> frames) {
  for (size_t other = 0; other < size(); ++other) {
    if (other != gateway) send(other, frames);
  }
}

void Links::greet(size_t gateway) { send(gateway, {tag::hello, to_msgpack(handlers_.status(gateway))}); }

// A socket never reconnects after a denial or an oversized frame, so a silent one is replaced.
void Links::connect(size_t gateway) {
  Link& link = links_[gateway];
  if (link.socket) loop_.forget_socket(link.socket->handle());
  link.socket = Socket::connect(link.endpoint, account_, signer_, gateway_key_);
  link.unanswered = 0;
  loop_.watch_socket(link.socket->handle(), [this, gateway] { receive(gateway); });
  set_session(gateway, 0);
}

void Links::receive(size_t gateway) {
  for (int count = 0; count < most_messages_a_turn; ++count) {
    const Frames& frames = links_[gateway].socket->receive();
    if (frames.empty()) return;
    links_[gateway].unanswered = 0;
    if (frames.size() == 2 && frames[0] == tag::hello) {
      set_session(gateway, from_msgpack(frames[1])["session"].natural());
    } else {
      handlers_.message(gateway, frames);
    }
  }
}

void Links::set_session(size_t gateway, uint64_t session) {
  if (std::exchange(links_[gateway].session, session) != session) handlers_.changed(gateway);
}

// Silence is counted in heartbeats, not in time, so that a pause of this process does not look like the gateway's.
int64_t Links::keep_alive() {
  int64_t wake_ms = never;
  for (size_t gateway = 0; gateway < size(); ++gateway) {
    Link& link = links_[gateway];
    const int64_t interval_ms = is_alive(gateway) ? limits::heartbeat_ms : searching_interval_ms;
    if (loop_.now_ms() >= link.greeted_ms + interval_ms) {
      if (++link.unanswered * interval_ms > limits::peer_silence_ms) connect(gateway);
      link.greeted_ms = loop_.now_ms();
      greet(gateway);
    }
    wake_ms = std::min(wake_ms, link.greeted_ms + interval_ms);
  }
  return wake_ms;
}

}  // namespace plenum::bus
