// Where the server is, and where a request comes from.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/settings.h"
#include "gateway/caller.h"

namespace plenum {

std::optional<IpAddress> parse_ip(std::string_view text);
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

struct HttpRequest;

class AddressRules {
 public:
  // Throws if a trusted proxy is no address or range.
  explicit AddressRules(const Settings& settings);
  // Sets the caller's address, and whether they are local.
  void place(Caller& caller, const IpAddress& peer, const HttpRequest& request) const;
  // Whether no header could change what `place` makes of this peer.
  bool speaks_for_itself(const IpAddress& peer) const;

 private:
  struct Range {
    IpAddress start;
    int64_t bits;
  };

  bool is_trusted(const IpAddress& address) const;

  std::vector<Range> trusted_;
  bool trust_loopback_;
};

}  // namespace plenum
