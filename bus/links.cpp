#include "bus/links.h"

#include <algorithm>

#include "common/accounts.h"
#include "common/limits.h"
#include "common/metrics.h"

namespace plenum::bus {
namespace {

// While a gateway is silent, the pause between heartbeats starts at a millisecond and grows to this.
constexpr int64_t searching_interval_ms = 20;
constexpr int most_messages_a_turn = 64;
constexpr int64_t unmentioned_gateway_ms = 60'000;

// Others cannot connect to a wildcard.
bool is_reachable(const std::string& endpoint) {
  return !endpoint.starts_with("tcp://*:") && !endpoint.starts_with("tcp://0.0.0.0:") &&
         !endpoint.starts_with("tcp://[::]:");
}

}  // namespace

Links::Links(EventLoop& loop, const Settings& settings, std::string account, Handlers handlers)
    : loop_(loop),
      account_(std::move(account)),
      signer_(load_signer(settings.data, account_)),
      gateway_key_(load_account(settings.data, "gateway").public_key),
      own_endpoints_(outside_endpoints(settings)),
      handlers_(std::move(handlers)) {
  for (std::string& endpoint : gateway_endpoints(settings)) links_.push_back({std::move(endpoint)});
  for (size_t gateway = 0; gateway < size(); ++gateway) connect(gateway);
  loop_.each_turn([this] { return keep_alive(); });
}

std::optional<size_t> Links::first_alive() const {
  for (size_t gateway = 0; gateway < size(); ++gateway) {
    if (is_alive(gateway)) return gateway;
  }
  return std::nullopt;
}

bool Links::send(size_t gateway, std::initializer_list<std::string_view> frames) {
  return links_[gateway].socket && links_[gateway].socket->send(frames) == Sent::yes;
}

void Links::send_to_all_but(size_t gateway, std::initializer_list<std::string_view> frames) {
  for (size_t other = 0; other < size(); ++other) {
    if (other != gateway) send(other, frames);
  }
}

void Links::greet(size_t gateway) {
  static const uint64_t process = random_number();
  Heartbeat heartbeat = handlers_.status(gateway);
  heartbeat.gateways = own_endpoints_;
  heartbeat.process = process;
  if (is_alive(gateway)) heartbeat.metrics = metrics::snapshot();
  send(gateway, {tag::hello, packed(heartbeat)});
}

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
      const auto hello = read<Hello>(Document().unpack(frames[1]));
      links_[gateway].spare = hello.is_spare;
      links_[gateway].seq = hello.seq;
      set_session(gateway, hello.session);
      for (const std::string& endpoint : hello.gateways) learn_of(endpoint);
    } else {
      handlers_.message(gateway, frames);
    }
  }
}

void Links::learn_of(const std::string& endpoint) {
  const bool is_own = std::find(own_endpoints_.begin(), own_endpoints_.end(), endpoint) != own_endpoints_.end();
  if (is_own || !is_reachable(endpoint)) return;
  auto link = std::find_if(links_.begin(), links_.end(), [&](const Link& known) { return known.endpoint == endpoint; });
  if (link == links_.end()) {
    link = links_.insert(link, {endpoint});
  } else if (link->forget_ms == never) {
    return;
  }
  link->forget_ms = loop_.now_ms() + unmentioned_gateway_ms;
  if (!link->socket) connect(static_cast<size_t>(link - links_.begin()));
}

void Links::set_session(size_t gateway, uint64_t session) {
  if (std::exchange(links_[gateway].session, session) == session) return;
  handlers_.changed(gateway);
  if (session != 0) greet(gateway);
}

// Silence is counted in heartbeats, not in time, so that a pause of this process does not look like the gateway's.
int64_t Links::keep_alive() {
  int64_t wake_ms = never;
  for (size_t gateway = 0; gateway < size(); ++gateway) {
    Link& link = links_[gateway];
    if (link.socket && !is_alive(gateway) && loop_.now_ms() >= link.forget_ms) {
      loop_.forget_socket(link.socket->handle());
      link.socket.reset();
    }
    if (!link.socket) continue;
    const auto interval_ms = [&] {
      return is_alive(gateway) ? limits::heartbeat_ms : std::clamp<int64_t>(link.unanswered, 1, searching_interval_ms);
    };
    if (loop_.now_ms() >= link.greeted_ms + interval_ms()) {
      if (++link.unanswered * interval_ms() > limits::peer_silence_ms) connect(gateway);
      link.greeted_ms = loop_.now_ms();
      greet(gateway);
    }
    wake_ms = std::min(wake_ms, link.greeted_ms + interval_ms());
  }
  return wake_ms;
}

}  // namespace plenum::bus
