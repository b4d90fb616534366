#include "gateway/http/address_rules.h"

#include <algorithm>
#include <stdexcept>

#include "common/encoding.h"
#include "common/text.h"
#include "gateway/net/address.h"

namespace plenum {
namespace {

bool names_loopback(std::string_view authority) {
  const std::string_view host = host_of(authority);
  return host == "localhost" || is_loopback(parse_ip(host).value_or(IpAddress()));
}

}  // namespace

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
  const bool own_origin = request.origin.empty() || request.origin == "http://" + request.host ||
                          request.origin == "https://" + request.host;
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
