// IP addresses, and where the server is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/settings.h"
#include "gateway/caller.h"

namespace plenum {

std::optional<IpAddress> parse_ip(std::string_view text);
// Without the port, and without the brackets of an IPv6 address.
std::string_view host_of(std::string_view authority);
bool is_ipv4(const IpAddress& address);
bool is_loopback(const IpAddress& address);

struct ListenAddress {
  IpAddress address;
  uint16_t port = 0;
  bool wildcard = false;

  // HOST:PORT, where HOST is an IP address, [an IPv6 address] or localhost. Throws, naming the fault.
  static ListenAddress parse(std::string_view text);
};

// Ends with "/". The public URL, or else the listener's address, with a LAN address in place of a wildcard.
std::string base_url_of(const Settings& settings);
// Whether other devices can open that URL.
bool is_reachable(const Settings& settings);

}  // namespace plenum
