// Where a command finds a server.
#pragma once

#include <string>
#include <string_view>

namespace plenum {

struct ServerUrl {
  bool is_secure = false;
  std::string authority;  // as it was written, for the Host header
  std::string host;       // without an IPv6 address's brackets
  std::string port;
  std::string prefix;  // the sub-path, with no "/" at its end

  // http://HOST[:PORT][/PATH], or https. Throws, naming the fault.
  static ServerUrl parse(std::string_view text);
};

}  // namespace plenum
