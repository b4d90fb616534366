#include "gateway/net/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <stdexcept>

#include "common/encoding.h"
#include "common/error.h"

namespace plenum {
namespace {

constexpr std::string_view ipv4_prefix("\0\0\0\0\0\0\0\0\0\0\xFF\xFF", 12);

std::string lan_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) throw_errno("cannot list the network interfaces");
  std::array<char, INET_ADDRSTRLEN> text{"127.0.0.1"};
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const bool in_use = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!in_use || entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr, text.data(), text.size());
    break;
  }
  freeifaddrs(first);
  return text.data();
}

}  // namespace

std::optional<IpAddress> parse_ip(std::string_view text) {
  const std::string terminated(text);
  IpAddress address;
  if (inet_pton(AF_INET, terminated.c_str(), address.bytes.data() + ipv4_prefix.size()) == 1) {
    ipv4_prefix.copy(address.bytes.data(), ipv4_prefix.size());
    return address;
  }
  if (inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1) return address;
  return std::nullopt;
}

std::string_view host_of(std::string_view authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  const size_t colon = authority.find(':');
  return colon == authority.rfind(':') ? authority.substr(0, colon) : authority;
}

bool is_ipv4(const IpAddress& address) { return address.view().starts_with(ipv4_prefix); }

bool is_loopback(const IpAddress& address) {
  return is_ipv4(address) ? address.bytes[ipv4_prefix.size()] == 127
                          : std::memcmp(address.bytes.data(), &in6addr_loopback, sizeof address) == 0;
}

ListenAddress ListenAddress::parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  const std::string_view host = host_of(text);
  const auto address = parse_ip(host == "localhost" ? "127.0.0.1" : host.empty() ? "0.0.0.0" : host);
  const auto port = from_decimal(text.substr(colon + 1));
  if (colon == std::string_view::npos || host == text || !address || !port || *port < 1 || *port > UINT16_MAX) {
    throw std::runtime_error("cannot listen on " + in_quotes(text) +
                             ": give an IP address and a port from 1 to 65535, like 0.0.0.0:8080 or [::1]:8080");
  }
  return {*address, static_cast<uint16_t>(*port), !*address || address == parse_ip("0.0.0.0")};
}

std::string base_url_of(const Settings& settings) {
  if (!settings.public_url.empty()) return settings.public_url + (settings.public_url.ends_with('/') ? "" : "/");
  const auto listener = ListenAddress::parse(settings.listen);
  return (settings.tls_cert.empty() ? "http://" : "https://") +
         (listener.wildcard ? lan_address() + ':' + std::to_string(listener.port) : settings.listen) + '/';
}

bool is_reachable(const Settings& settings) {
  return !settings.public_url.empty() || !is_loopback(ListenAddress::parse(settings.listen).address);
}

}  // namespace plenum
