// HTTP requests, one at a time, on a connection that is kept. After a failure it opens another.
#pragma once

#include "cli/client/fault.h"
#include "cli/client/remote.h"

namespace plenum {

struct HttpCall {
  std::string method = "GET";
  std::string path;  // from the "/" after the URL's sub-path
  Value body;
  std::string bearer;
  bool takes_compressed = false;  // and then the answer's body is left so
};

struct HttpAnswer {
  int status = 0;  // 0 if none came
  std::string body;
  Failure failure;  // unless the status is 2xx
};

class HttpLink {
 public:
  using Then = std::function<void(const HttpAnswer&)>;

  explicit HttpLink(Remote& remote) : remote_(remote) {}
  HttpLink(const HttpLink&) = delete;
  ~HttpLink() { close(); }

  // Calls back once, within `patience_ms`, unless it is closed first.
  void send(const HttpCall& call, Then then);
  // Runs the remote's loop until the answer has come.
  HttpAnswer fetch(const HttpCall& call);
  void close();

 private:
  class Connection;

  Remote& remote_;
  std::shared_ptr<Connection> connection_;
};

}  // namespace plenum
