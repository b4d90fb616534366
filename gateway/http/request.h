// An HTTP request, as Boost.Beast has parsed it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/error.h"

namespace plenum {

struct HttpRequest {
  struct WebSocketOffer {
    std::string key;
    std::string version;
  };

  std::string method;
  std::string target;  // the path and the query, as they came
  std::string path;    // percent-decoded, as are the parameters
  std::vector<std::pair<std::string, std::string>> parameters;
  std::string body;
  bool keep_alive = true;
  bool takes_chunks = true;
  std::optional<WebSocketOffer> websocket;

  std::string host;
  std::string origin;
  std::string bearer;
  std::optional<std::string> idempotency_key;
  std::string accept_encoding;
  std::string last_event_id;
  std::string forwarded_for;
  bool forwarded = false;     // it shows any sign of a proxy
  bool wants_events = false;  // it asks for what an EventSource asks for
};

// For one request, by RFC 9112.
class HttpParser {
 public:
  struct Fault {
    int status;
    Error error;
  };

  HttpParser();
  ~HttpParser();

  // Returns how many bytes it has used.
  size_t feed(std::string_view bytes);
  // After a fault, nobody knows where the next request starts.
  const std::optional<Fault>& fault() const;
  bool is_done() const;
  // True once, when the client is waiting for "100 Continue".
  bool take_expectation();
  // After a fault, what is known of it.
  HttpRequest take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// How many bytes of empty lines `bytes` starts with. They may come before a request.
size_t empty_lines_in(std::string_view bytes);
std::string_view reason_phrase(int status);

}  // namespace plenum
