#include "bus/socket.h"

#include <zmq.hpp>

#include <algorithm>
#include <map>

#include "common/accounts.h"
#include "common/encoding.h"
#include "common/files.h"
#include "common/limits.h"

namespace plenum::bus {
namespace {

// Without it, a socket with no ZAP handler would admit anyone. libzmq 4.3 has it but declares it only as a draft.
constexpr int zap_enforce_domain = 93;
constexpr int queued_messages = 256;
constexpr int reconnect_ms = 25;
constexpr int remote_reconnect_ms = 200;

zmq::context_t& context() {
  static zmq::context_t instance;
  return instance;
}

bool is_local(const std::string& endpoint) { return endpoint.starts_with("ipc://"); }

}  // namespace

struct Socket::State {
  zmq::socket_t socket;
  std::vector<zmq::message_t> parts;
  Frames frames;
};

Socket::Socket(int type, const std::string& endpoint) : state_(new State{zmq::socket_t(context(), type), {}, {}}) {
  zmq::socket_t& socket = state_->socket;
  socket.set(zmq::sockopt::linger, 0);
  socket.set(zmq::sockopt::ipv6, endpoint.find('[') != std::string::npos);
  // Frees the connection of a machine that has vanished.
  socket.set(zmq::sockopt::tcp_keepalive, 1);
  socket.set(zmq::sockopt::sndhwm, queued_messages);
  socket.set(zmq::sockopt::rcvhwm, queued_messages);
  socket.set(zmq::sockopt::maxmsgsize, static_cast<int64_t>(limits::bus_message_bytes));
}

Socket::Socket(Socket&&) noexcept = default;
Socket& Socket::operator=(Socket&&) noexcept = default;
Socket::~Socket() = default;

Socket Socket::connect(const std::string& endpoint, std::string_view account, const Signer& signer,
                       std::string_view gateway_public_key) {
  Socket result(ZMQ_DEALER, endpoint);
  zmq::socket_t& socket = result.state_->socket;
  socket.set(zmq::sockopt::immediate, true);
  socket.set(zmq::sockopt::reconnect_ivl, is_local(endpoint) ? reconnect_ms : remote_reconnect_ms);
  if (is_local(endpoint)) {
    socket.set(zmq::sockopt::plain_username, account);
    socket.set(zmq::sockopt::plain_password, bus_password(signer));
  } else {
    socket.set(zmq::sockopt::curve_serverkey, curve_public_key(gateway_public_key));
    socket.set(zmq::sockopt::curve_publickey, curve_public_key(signer.public_key()));
    socket.set(zmq::sockopt::curve_secretkey, signer.curve_secret_key());
  }
  try {
    socket.connect(endpoint);
  } catch (const zmq::error_t& failure) {
    throw std::runtime_error("cannot connect to " + endpoint + ": " + failure.what());
  }
  return result;
}

Socket Socket::listen(const std::string& endpoint, const Signer& gateway) {
  Socket result(ZMQ_ROUTER, endpoint);
  zmq::socket_t& socket = result.state_->socket;
  socket.set(zmq::sockopt::router_mandatory, true);
  socket.set(zmq::sockopt::zap_domain, "plenum");
  socket.set(zmq::sockopt::integral_option<zap_enforce_domain, int, true>(), true);
  if (is_local(endpoint)) {
    socket.set(zmq::sockopt::plain_server, true);
  } else {
    socket.set(zmq::sockopt::curve_server, true);
    socket.set(zmq::sockopt::curve_secretkey, gateway.curve_secret_key());
  }
  try {
    socket.bind(endpoint);
  } catch (const zmq::error_t& failure) {
    throw std::runtime_error("cannot listen on " + endpoint + ": " + failure.what());
  }
  return result;
}

Socket Socket::authenticator() {
  Socket result(ZMQ_REP, "");
  result.state_->socket.bind("inproc://zeromq.zap.01");
  return result;
}

Sent Socket::send(std::initializer_list<std::string_view> frames, std::string_view route) {
  const auto send_frame = [&](std::string_view frame, bool more) {
    return zmq_send(handle(), frame.data(), frame.size(), ZMQ_DONTWAIT | (more ? ZMQ_SNDMORE : 0)) >= 0;
  };
  bool sent = route.empty() || send_frame(route, true);
  for (const auto* frame = frames.begin(); sent && frame != frames.end(); ++frame) {
    sent = send_frame(*frame, frame + 1 != frames.end());
  }
  if (sent) return Sent::yes;
  return errno == EHOSTUNREACH ? Sent::gone : Sent::full;
}

const Frames& Socket::receive() {
  auto& parts = state_->parts;
  parts.clear();
  state_->frames.clear();
  for (bool more = true; more;) {
    zmq::message_t part;
    if (zmq_msg_recv(part.handle(), handle(), ZMQ_DONTWAIT) < 0) break;
    more = part.more();
    parts.push_back(std::move(part));
  }
  for (const zmq::message_t& part : parts) state_->frames.push_back(part.to_string_view());
  return state_->frames;
}

// The routing frame can lack the property, so this reads the last one.
std::string_view Socket::sender() const {
  const char* name = zmq_msg_gets(state_->parts.back().handle(), "User-Id");
  return name != nullptr ? name : "";
}

void* Socket::handle() { return state_->socket.handle(); }

// A socket's path may have only 107 bytes, so it goes through a descriptor of the folder, which stays open.
std::string local_endpoint(const std::string& data, int index) {
  static std::map<std::string, Descriptor> folders;
  Descriptor& folder = folders[data];
  if (!folder) folder = open_folder(data + "/run");
  return "ipc:///proc/self/fd/" + std::to_string(folder.number()) + "/gateway-" + std::to_string(index) + ".sock";
}

std::vector<std::string> outside_endpoints(const Settings& settings) {
  std::vector<std::string> endpoints = settings.bus_listen;
  while (!endpoints.empty() && std::ssize(endpoints) < settings.gateways) {
    const std::string last = endpoints.back();
    const size_t port_start = last.rfind(':') + 1;
    const auto port = from_decimal(std::string_view(last).substr(port_start));
    if (!port) throw std::runtime_error("--bus-listen must be tcp://HOST:PORT, not " + last);
    endpoints.push_back(last.substr(0, port_start) + std::to_string(*port + 1));
  }
  endpoints.resize(std::min(endpoints.size(), static_cast<size_t>(settings.gateways)));
  return endpoints;
}

std::vector<std::string> gateway_endpoints(const Settings& settings) {
  std::vector<std::string> endpoints;
  endpoints.reserve(static_cast<size_t>(settings.gateways) + settings.bus_connect.size());
  for (int index = 0; index < settings.gateways; ++index) endpoints.push_back(local_endpoint(settings.data, index));
  const auto own = outside_endpoints(settings);
  std::copy_if(settings.bus_connect.begin(), settings.bus_connect.end(), std::back_inserter(endpoints),
               [&](const std::string& endpoint) { return std::find(own.begin(), own.end(), endpoint) == own.end(); });
  return endpoints;
}

}  // namespace plenum::bus
