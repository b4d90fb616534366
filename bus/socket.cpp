#include "bus/socket.h"

#include <zmq.hpp>

#include <map>

#include "common/accounts.h"
#include "common/files.h"
#include "common/limits.h"

namespace plenum::bus {
namespace {

// Without it, a socket with no ZAP handler would admit anyone. libzmq 4.3 has it but declares it only as a draft.
constexpr int zap_enforce_domain = 93;
constexpr int queued_messages = 256;
constexpr int reconnect_ms = 25;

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

Socket::Socket(int type) : state_(new State{zmq::socket_t(context(), type), {}, {}}) {
  zmq::socket_t& socket = state_->socket;
  socket.set(zmq::sockopt::linger, 0);
  socket.set(zmq::sockopt::sndhwm, queued_messages);
  socket.set(zmq::sockopt::rcvhwm, queued_messages);
  socket.set(zmq::sockopt::maxmsgsize, static_cast<int64_t>(limits::bus_message_bytes));
}

Socket::Socket(Socket&&) noexcept = default;
Socket& Socket::operator=(Socket&&) noexcept = default;
Socket::~Socket() = default;

Socket Socket::connect(const std::string& endpoint, std::string_view account, const Signer& signer,
                       std::string_view gateway_public_key) {
  Socket result(ZMQ_DEALER);
  zmq::socket_t& socket = result.state_->socket;
  socket.set(zmq::sockopt::immediate, true);
  socket.set(zmq::sockopt::reconnect_ivl, reconnect_ms);
  if (is_local(endpoint)) {
    socket.set(zmq::sockopt::plain_username, account);
    socket.set(zmq::sockopt::plain_password, bus_password(signer));
  } else {
    socket.set(zmq::sockopt::curve_serverkey, curve_public_key(gateway_public_key));
    socket.set(zmq::sockopt::curve_publickey, curve_public_key(signer.public_key()));
    socket.set(zmq::sockopt::curve_secretkey, signer.curve_secret_key());
  }
  socket.connect(endpoint);
  return result;
}

Socket Socket::listen(const std::string& endpoint, const Signer& gateway) {
  Socket result(ZMQ_ROUTER);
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
  Socket result(ZMQ_REP);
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

std::vector<std::string> gateway_endpoints(const Settings& settings) {
  std::vector<std::string> endpoints;
  endpoints.reserve(static_cast<size_t>(settings.gateways) + settings.bus_connect.size());
  for (int index = 0; index < settings.gateways; ++index) endpoints.push_back(local_endpoint(settings.data, index));
  endpoints.insert(endpoints.end(), settings.bus_connect.begin(), settings.bus_connect.end());
  return endpoints;
}

}  // namespace plenum::bus
