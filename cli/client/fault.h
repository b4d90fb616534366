// Why a command's request came to nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/value.h"

namespace plenum {

struct Fault {
  // A refusal's own reason, or one of these:
  //
  //   unreachable  no connection could be made      dropped     it was closed later
  //   tlsFailed    as with an untrusted certificate slow        no answer came in time
  //   turnedAway   it was closed before any answer  httpStatus  the answer was no refusal of Plenum's
  //   ownPorts     this machine has no port left
  std::string reason;
  std::string message;
  Value params;

  static Fault of_refusal(const Value& error);
  static Fault of_response(int status, std::string_view body);
  static Fault of_silence();
};

using Failure = std::optional<Fault>;

// As long as a page waits for an answer.
constexpr int64_t patience_ms = 10'000;

}  // namespace plenum
