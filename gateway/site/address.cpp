#include "gateway/site/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <stdexcept>

#include "common/encoding.h"
#include "common/text.h"
#include "gateway/http/request.h"

namespace plenum {
namespace {

constexpr std::string_view ipv4_prefix("\0\0\0\0\0\0\0\0\0\0\xFF\xFF", 12);

// Without the port, and without the brackets of an IPv6 address.
std::string_view host_of(std::string_view authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  const size_t colon = authority.find(':');
  return colon == authority.rfind(':') ? authority.substr(0, colon) : authority;
}

bool names_loopback(std::string_view authority) {
  const std::string_view host = host_of(authority);
  return host == "localhost" || is_loopback(parse_ip(host).value_or(IpAddress()));
}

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
  return "http://" + (listener.wildcard ? lan_address() + ':' + std::to_string(listener.port) : settings.listen) + '/';
}

bool is_reachable(const Settings& settings) {
  return !settings.public_url.empty() || !is_loopback(ListenAddress::parse(settings.listen).address);
}

AddressRules::AddressRules(const Settings& settings)
    : trust_loopback_(settings.trust_loopback && settings.public_url.empty()) {
  for (const std::string_view text : settings.trusted_proxies) {
    const size_t slash = text.find('/');
    const auto start = parse_ip(text.substr(0, slash));
    const int64_t width = start && is_ipv4(*start) ? 32 : 128;
    const auto bits = slash == std::string_view::npos ? width : from_decimal(text.substr(slash + 1));
    if (!start || !bits || *bits < 0 || *bits > width) {
      throw std::runtime_error("the trusted proxy " + in_quotes(text) + " is no IP address or range like 10.0.0.0/8");
    }
    trusted_.push_back({*start, *bits + 128 - width});
  }
}

void AddressRules::place(Caller& caller, const IpAddress& peer, const HttpRequest& request) const {
  IpAddress address = peer;
  for (std::string_view rest = request.forwarded_for; !rest.empty() && is_trusted(address);) {
    const size_t comma = rest.rfind(',');
    const auto hop = parse_ip(host_of(trim_spaces(rest.substr(comma + 1))));
    if (!hop) break;
    address = *hop;
    rest = rest.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  // One household or phone has a whole /64.
  if (!is_ipv4(address)) std::fill(address.bytes.begin() + 8, address.bytes.end(), 0);
  caller.address = address;
  const bool own_origin = request.origin.empty() || request.origin == "http://" + request.host;
  caller.local =
      trust_loopback_ && is_loopback(peer) && !request.forwarded && own_origin && names_loopback(request.host);
}

bool AddressRules::speaks_for_itself(const IpAddress& peer) const {
  return !(trust_loopback_ && is_loopback(peer)) && !is_trusted(peer);
}

bool AddressRules::is_trusted(const IpAddress& address) const {
  return std::any_of(trusted_.begin(), trusted_.end(), [&](const Range& range) {
    const auto whole = static_cast<size_t>(range.bits / 8);
    if (address.view().substr(0, whole) != range.start.view().substr(0, whole)) return false;
    return range.bits % 8 == 0 ||
           static_cast<uint8_t>(address.bytes[whole] ^ range.start.bytes[whole]) >> (8 - range.bits % 8) == 0;
  });
}

}  // namespace plenum
