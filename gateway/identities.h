// Voters' and accounts' tokens, which are JWTs signed with HS256, and the accounts that exist now.
#pragma once

#include <string>

#include "common/error.h"
#include "gateway/caller.h"

namespace plenum {

class Identities {
 public:
  Identities(const Secret& secret, Accounts accounts);

  static Identity new_voter(int64_t now_ms);
  Identity identity_of(const std::shared_ptr<const Account>& account) const;
  std::string token_for(const Identity& identity, int64_t now_ms) const;
  Result<Identity> read_token(std::string_view token, int64_t now_ms) const;

  const Accounts& accounts() const { return accounts_; }
  // Returns whether any differs. An account that is the same keeps its object.
  bool replace_accounts(Accounts accounts);
  // Whether the identity's account, if it has one, is still as it was at sign-in.
  bool is_current(const Identity& identity) const;

 private:
  Secret secret_;
  Digest token_key_;
  Accounts accounts_;
};

// A bearer token is a JWT or else a host key.
bool looks_like_jwt(std::string_view bearer);

}  // namespace plenum
