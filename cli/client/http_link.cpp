#include "cli/client/http_link.h"

#include "cli/client/wire.h"

// After wire.h, which prepares for Asio.
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "common/json.h"

namespace plenum {
namespace {

namespace http = boost::beast::http;
using Request = http::request<http::string_body>;

Request request_for(const ServerUrl& url, const HttpCall& call) {
  Request request;
  request.method_string(call.method);
  request.target(url.prefix + call.path);
  request.set(http::field::host, url.authority);
  if (call.takes_compressed) request.set(http::field::accept_encoding, url.is_secure ? "gzip, br" : "gzip");
  if (!call.bearer.empty()) request.set(http::field::authorization, "Bearer " + call.bearer);
  if (!call.body.is_null()) {
    request.set(http::field::content_type, "application/json");
    request.body() = to_json(call.body);
  }
  request.prepare_payload();
  return request;
}

}  // namespace

class HttpLink::Connection : public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(Remote& remote) : wire_(remote), timer_(wire_.get_executor()) {}

  bool is_open() { return wire_.next_layer().is_open(); }

  void send(Request request, Then then) {
    request_ = std::move(request);
    then_ = std::move(then);
    timer_.expires_after(std::chrono::milliseconds(patience_ms));
    timer_.async_wait([self = shared_from_this()](Wire::ErrorCode cancelled) {
      if (!cancelled && self->timer_.expiry() <= std::chrono::steady_clock::now()) self->fail(Fault::of_silence());
    });
    is_open() ? write() : wire_.connect(step(&Connection::write));
  }

  void close() {
    then_ = nullptr;
    wire_.close();
  }

 private:
  // A handler that goes on to `next`, unless the operation failed.
  struct Step {
    std::shared_ptr<Connection> self;
    void (Connection::*next)();
    void operator()(Wire::ErrorCode error, size_t /*size*/ = 0) const {
      error ? self->fail(self->wire_.fault_of(error)) : ((*self).*next)();
    }
  };

  Step step(void (Connection::*next)()) { return {shared_from_this(), next}; }
  void write() { http::async_write(wire_, request_, step(&Connection::read)); }
  void read() { http::async_read(wire_, buffer_, response_, step(&Connection::take_response)); }

  void take_response() {
    if (!response_.keep_alive()) wire_.close();
    HttpAnswer answer{static_cast<int>(response_.result_int()), std::move(response_.body())};
    if (answer.status / 100 != 2) answer.failure = Fault::of_response(answer.status, answer.body);
    response_ = {};
    buffer_.shrink_to_fit();
    finish(answer);
  }

  void fail(Fault fault) {
    wire_.close();
    finish({.failure = std::move(fault)});
  }

  void finish(const HttpAnswer& answer) {
    timer_.expires_at(std::chrono::steady_clock::time_point::max());
    if (then_) std::exchange(then_, nullptr)(answer);
  }

  Wire wire_;
  boost::asio::steady_timer timer_;
  boost::beast::flat_buffer buffer_;
  Request request_;
  http::response<http::string_body> response_;
  Then then_;
};

void HttpLink::send(const HttpCall& call, Then then) {
  if (!connection_ || !connection_->is_open()) connection_ = std::make_shared<Connection>(remote_);
  connection_->send(request_for(remote_.url(), call), std::move(then));
}

HttpAnswer HttpLink::fetch(const HttpCall& call) {
  std::optional<HttpAnswer> answer;
  send(call, [&](const HttpAnswer& given) { answer = given; });
  remote_.run_until([&] { return answer.has_value(); }, patience_ms);
  if (answer) return *answer;
  close();
  return {.failure = Fault::of_silence()};
}

void HttpLink::close() {
  if (connection_) std::exchange(connection_, nullptr)->close();
}

}  // namespace plenum
