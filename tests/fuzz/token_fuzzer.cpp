// Tokens and host keys: none but the genuine is taken, and any claims under a true signature are read safely.
#include "common/encoding.h"
#include "gateway/identities.h"
#include "tests/fuzz/fuzzer.h"

namespace plenum::fuzzing {
namespace {

constexpr int64_t now_ms = 1'800'000'000'000;

// The input's bytes are laid over a genuine credential, so that the fuzzer starts from one.
std::string overlaid(std::string genuine, std::string_view input) {
  genuine.resize(std::max(genuine.size(), input.size()));
  for (size_t at = 0; at < input.size(); ++at) genuine[at] = static_cast<char>(genuine[at] ^ input[at]);
  return genuine;
}

}  // namespace

void fuzz(std::string_view input) {
  static const Secret secret(digest_of("secret"));
  static const Identities identities(secret, {{"admin", std::make_shared<Account>(Account{"admin", "key", true})}});
  static const std::string token = identities.token_for({VoterId::from("0123456789abcdef"), now_ms}, now_ms);
  static const std::string key = make_host_key(secret, {"p0123456789abcde", Role::host, 7});

  for (const std::string& text : {overlaid(token, input), std::string(input)}) {
    ensure(static_cast<bool>(identities.read_token(text, now_ms)) == (text == token), "a token was misjudged");
  }
  for (const std::string& text : {overlaid(key, input), std::string(input)}) {
    ensure(read_host_key(secret, text).has_value() == (text == key), "a host key was misjudged");
  }

  const std::string signed_part = token.substr(0, token.find('.') + 1) + to_base64url(input);
  const std::string signature = to_base64url(hmac_sha256(secret.derive("token"), signed_part));
  const auto identity = identities.read_token(signed_part + '.' + signature, now_ms);
  ensure(!identity || !identity->account, "claims without the account's id signed it in");
}

}  // namespace plenum::fuzzing
