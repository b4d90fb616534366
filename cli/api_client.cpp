#include "cli/api_client.h"

// clang-format off
#include <utility>  // Asio 1.74 needs it first
// clang-format on

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "common/json.h"
#include "common/limits.h"
#include "gateway/net/address.h"

namespace plenum {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

struct ApiClient::Connection {
  asio::io_context context;
  asio::ip::tcp::socket socket{context};
  boost::beast::flat_buffer buffer;
  http::request<http::string_body> request;
  http::response<http::string_body> response;

  // Asio's blocking calls have no timeout, so this runs the asynchronous ones against a deadline.
  bool exchange() {
    bool answered = false;
    response = {};
    http::async_write(socket, request, [&](error_code failure, size_t) {
      if (!failure) http::async_read(socket, buffer, response, [&](error_code lost, size_t) { answered = !lost; });
    });
    context.restart();
    context.run_for(std::chrono::milliseconds(limits::answer_timeout_ms + limits::resend_after_ms));
    return answered;
  }
};

ApiClient::ApiClient(std::string_view listen) : host_(listen.substr(0, listen.rfind(':'))) {
  const auto address = ListenAddress::parse(listen);
  port_ = std::to_string(address.port);
  if (address.wildcard) host_ = host_.starts_with('[') ? "[::1]" : "127.0.0.1";
}

ApiClient::~ApiClient() = default;

ApiAnswer ApiClient::call(std::string_view method, const std::string& path, const Value& body,
                          std::string_view bearer) {
  error_code failure;
  if (!connection_) {
    connection_ = std::make_unique<Connection>();
    const std::string name = host_.starts_with('[') ? host_.substr(1, host_.size() - 2) : host_;
    const auto addresses = asio::ip::tcp::resolver(connection_->context).resolve(name, port_, failure);
    if (!failure) asio::connect(connection_->socket, addresses, failure);
  }
  auto& request = connection_->request = {};
  request.method_string({method.data(), method.size()});
  request.target(path);
  request.set(http::field::host, host_ + ':' + port_);
  if (!bearer.empty()) request.set(http::field::authorization, "Bearer " + std::string(bearer));
  if (!body.is_null()) {
    request.set(http::field::content_type, "application/json");
    request.body() = to_json(body);
  }
  request.prepare_payload();
  if (failure || !connection_->exchange()) {
    connection_.reset();
    return {};
  }
  const auto json = from_json(connection_->response.body());
  ApiAnswer answer{static_cast<int>(connection_->response.result_int()), json ? *json : Value()};
  if (!connection_->response.keep_alive()) connection_.reset();
  return answer;
}

}  // namespace plenum
