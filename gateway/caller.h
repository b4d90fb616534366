// Who is on the other end of a connection.
#pragma once

#include <memory>
#include <string_view>

#include "common/accounts.h"
#include "kinds/identity.h"

namespace plenum {

// IPv6, or IPv4 mapped into it.
using IpAddress = Fixed<16, struct IpAddressTag>;

// About what a socket's session takes, for prefetching it.
constexpr size_t session_bytes = 192;

struct Identity {
  VoterId voter;
  int64_t since_ms = 0;  // when it was made
  std::shared_ptr<const Account> account;
};

// Whom work is charged to. The gateway's own has neither part.
struct Payer {
  IpAddress address;
  VoterId sender;
};

struct Caller {
  Identity identity;
  IpAddress address;   // of IPv6, only the /64 prefix
  bool local = false;  // on the operator's own machine, with no public URL set
  uint64_t connection = 0;

  VoterId connection_name() const {
    VoterId name;
    std::memcpy(name.bytes.data(), &connection, sizeof connection);
    return name;
  }
  Payer payer() const { return {address, identity.voter ? identity.voter : connection_name()}; }
  // From the rates.
  bool is_exempt() const { return local || identity.account; }
  bool is_admin() const { return identity.account && identity.account->admin; }
  bool is_granted(std::string_view channel) const {
    return identity.account && identity.account->may_subscribe(channel);
  }
  bool sees_all_of(std::string_view node) const {
    return identity.account && is_granted(std::string("poll/nodes/").append(node));
  }
};

}  // namespace plenum
