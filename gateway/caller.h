// Who is on the other end of a connection.
#pragma once

#include <memory>
#include <string_view>

#include "common/accounts.h"
#include "kinds/identity.h"

namespace plenum {

// IPv6, or IPv4 mapped into it.
using IpAddress = Fixed<16, struct IpAddressTag>;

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
  uint64_t key_hash = 0;  // of the host key that an HTTP request bears

  // Those at an address who have neither a token nor a key share one turn, since connections cost nothing.
  Payer payer() const { return {address, identity.voter ? identity.voter : name_for(key_hash)}; }
  // For rates, which refuse and so must not lump neighbours together.
  Payer own_payer() const { return {address, identity.voter ? identity.voter : name_for(connection)}; }
  static VoterId name_for(uint64_t number) {
    VoterId name;
    std::memcpy(name.bytes.data(), &number, sizeof number);
    return name;
  }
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
