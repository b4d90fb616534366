// Where a request comes from, through any trusted proxies.
#pragma once

#include <vector>

#include "common/settings.h"
#include "gateway/caller.h"
#include "gateway/http/request.h"

namespace plenum {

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
