#include "gateway/net/listener.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "common/error.h"
#include "gateway/net/address.h"

namespace plenum {
namespace {

// The kernel holds no more unsent bytes than this for a connection, so a slow reader is noticed and costs little.
constexpr int unsent_bytes = 128 * 1024;

void set_option(const Descriptor& socket, int level, int name, int value) {
  if (setsockopt(socket.number(), level, name, &value, sizeof value) != 0) throw_errno("cannot set a socket option");
}

IpAddress address_of(const sockaddr_in6& peer) {
  if (peer.sin6_family == AF_INET6) return IpAddress::from({reinterpret_cast<const char*>(&peer.sin6_addr), 16});
  sockaddr_in four{};
  std::memcpy(&four, &peer, sizeof four);
  IpAddress mapped;
  mapped.bytes[10] = mapped.bytes[11] = '\xFF';
  std::memcpy(mapped.bytes.data() + 12, &four.sin_addr, sizeof four.sin_addr);
  return mapped;
}

}  // namespace

Descriptor listen_on(const std::string& where, bool is_shared) {
  const auto listen_address = ListenAddress::parse(where);
  const bool ipv4 = is_ipv4(listen_address.address);
  sockaddr_in four{AF_INET, htons(listen_address.port)};
  std::memcpy(&four.sin_addr, listen_address.address.bytes.data() + 12, sizeof four.sin_addr);
  sockaddr_in6 six{AF_INET6, htons(listen_address.port)};
  std::memcpy(&six.sin6_addr, listen_address.address.bytes.data(), sizeof six.sin6_addr);

  Descriptor listener(socket(ipv4 ? AF_INET : AF_INET6, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (!listener) throw_errno("cannot listen on " + where);
  set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1);
  set_option(listener, SOL_SOCKET, SO_REUSEPORT, is_shared ? 1 : 0);
  // Accepted sockets inherit these two.
  set_option(listener, IPPROTO_TCP, TCP_NODELAY, 1);
  set_option(listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, unsent_bytes);
  const auto* address = ipv4 ? reinterpret_cast<sockaddr*>(&four) : reinterpret_cast<sockaddr*>(&six);
  if (bind(listener.number(), address, ipv4 ? sizeof four : sizeof six) != 0 ||
      listen(listener.number(), INT32_MAX) != 0) {
    throw_errno("cannot listen on " + where);
  }
  return listener;
}

Descriptor accept_on(const Descriptor& listener, IpAddress& peer) {
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  Descriptor socket(
      accept4(listener.number(), reinterpret_cast<sockaddr*>(&address), &size, SOCK_NONBLOCK | SOCK_CLOEXEC));
  peer = address_of(address);
  return socket;
}

}  // namespace plenum
