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
  std::string method;
  std::string path;  // percent-decoded, as are the parameters
  std::vector<std::pair<std::string, std::string>> parameters;
  std::string body;
  bool keep_alive = true;
  bool takes_chunks = true;
  std::string upgrade;  // the whole head, if it asks for a WebSocket

  std::string host;
  std::string origin;
  std::string bearer;
  std::optional<std::string> idempotency_key;
  std::string accept_encoding;
  std::string last_event_id;
  std::string forwarded_for;
  bool forwarded = false;  // it has any header that a proxy adds

  // The first of that name, or nothing.
  std::string_view parameter(std::string_view name) const;
};

class HttpParser {
 public:
  HttpParser();
  ~HttpParser();

  // Returns how many bytes it has used.
  Result<size_t> feed(std::string_view bytes);
  bool is_done() const;
  // True once, when the client is waiting for "100 Continue".
  bool take_expectation();
  HttpRequest take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

std::string_view reason_phrase(int status);

}  // namespace plenum
