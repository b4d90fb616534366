// A blocking client of a gateway's HTTP API, for commands.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/value.h"

namespace plenum {

struct ApiAnswer {
  int status = 0;  // 0 if the gateway could not be reached
  Value body;      // null unless it is JSON
};

// Keeps one connection, and opens another after a failure. No call takes longer than a request may.
class ApiClient {
 public:
  // `listen` is the gateway's HOST:PORT. A wildcard stands for loopback.
  explicit ApiClient(std::string_view listen);
  ~ApiClient();

  ApiAnswer call(std::string_view method, const std::string& path, const Value& body = {},
                 std::string_view bearer = {});

 private:
  struct Connection;
  std::string host_;  // an IPv6 address keeps its brackets
  std::string port_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace plenum
