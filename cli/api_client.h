// A blocking client of a gateway's HTTP API, for commands.
#pragma once

#include <string>
#include <string_view>

#include "cli/client/http_link.h"

namespace plenum {

struct ApiAnswer {
  int status = 0;  // 0 if the gateway could not be reached
  Value body;      // null unless it is JSON
  Failure failure;
};

// Keeps one connection, and opens another after a failure. No call takes longer than `patience_ms`.
class ApiClient {
 public:
  ApiClient(std::string_view base_url, const Trust& trust) : remote_(ServerUrl::parse(base_url), trust) {}

  ApiAnswer call(std::string_view method, const std::string& path, const Value& body = {},
                 std::string_view bearer = {});

 private:
  Remote remote_;
  HttpLink link_{remote_};
};

}  // namespace plenum
