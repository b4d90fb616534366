#include "gateway/identities.h"

#include "common/encoding.h"
#include "common/json.h"
#include "common/refusal.h"

namespace plenum {
namespace {

// {"alg":"HS256","typ":"JWT"} and a dot. No other header is taken.
constexpr std::string_view jwt_header = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.";
constexpr int64_t lifetime_seconds = 5LL * 366 * 24 * 60 * 60;

Error bad_token(std::string_view why) { return refused<Code::unauthorized, "badToken", "This token {why}.">(why); }

}  // namespace

Identities::Identities(const Secret& secret, Accounts accounts)
    : secret_(secret), token_key_(secret.derive("token")), accounts_(std::move(accounts)) {}

Identity Identities::new_voter(int64_t now_ms) { return {VoterId::from(random_bytes(sizeof(VoterId))), now_ms}; }

Identity Identities::identity_of(const std::shared_ptr<const Account>& account) const {
  return {VoterId::from(secret_.derive_short("account", {account->public_key}).view()), 0, account};
}

std::string Identities::token_for(const Identity& identity, int64_t now_ms) const {
  Value claims =
      Value::object({{"sub", Value::bytes(identity.voter.view())}, {"exp", now_ms / 1000 + lifetime_seconds}});
  if (identity.account) {
    claims.add("account", identity.account->name);
  } else {
    claims.add("since", identity.since_ms);
  }
  const std::string signed_part = std::string(jwt_header) + to_base64url(to_json(claims));
  return signed_part + '.' + to_base64url(hmac_sha256(token_key_, signed_part));
}

Result<Identity> Identities::read_token(std::string_view token, int64_t now_ms) const {
  const size_t dot = token.rfind('.');
  if (!token.starts_with(jwt_header) || dot < jwt_header.size() ||
      !equal_in_constant_time(token.substr(dot + 1), to_base64url(hmac_sha256(token_key_, token.substr(0, dot))))) {
    return bad_token("is damaged, or from another server");
  }
  thread_local Document document;
  const auto claims =
      document.parse_json(from_base64url(token.substr(jwt_header.size(), dot - jwt_header.size())).value_or(""));
  if (!claims || (*claims)["exp"].integer() < now_ms / 1000) return bad_token("has expired");
  const auto voter = VoterId::from(from_base64url((*claims)["sub"].text()).value_or(""));
  const View name = (*claims)["account"];
  if (name.is_null()) return Identity{voter, (*claims)["since"].integer()};
  // The id comes from the account's key, so a new account of the same name does not revive old tokens.
  const auto account = accounts_.find(name.text());
  if (account == accounts_.end() || identity_of(account->second).voter != voter) return bad_token("has been revoked");
  return identity_of(account->second);
}

bool Identities::replace_accounts(Accounts accounts) {
  for (auto& [name, account] : accounts) {
    const auto known = accounts_.find(name);
    if (known != accounts_.end() && *known->second == *account) account = known->second;
  }
  accounts_.swap(accounts);
  return accounts_ != accounts;
}

bool Identities::is_current(const Identity& identity) const {
  if (!identity.account) return true;
  const auto found = accounts_.find(identity.account->name);
  return found != accounts_.end() && found->second == identity.account;
}

bool looks_like_jwt(std::string_view bearer) { return bearer.find('.') != std::string_view::npos; }

}  // namespace plenum
