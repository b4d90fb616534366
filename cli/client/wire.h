// One connection, plain or TLS, as a stream that Beast can read and write.
#pragma once

// clang-format off
#include <utility>  // Asio 1.74 needs it first
// clang-format on

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>

#include "cli/client/fault.h"
#include "cli/client/remote.h"
#include "common/tls.h"

namespace plenum {

struct Remote::Shared {
  boost::asio::io_context context{1};
  boost::asio::signal_set signals{context};
  std::vector<boost::asio::ip::tcp::endpoint> addresses;  // once one has answered, only that
  bool has_answered = false;
  TlsCredentials::Shared credentials;
  std::string certified_host;  // empty if any certificate will do
};

// As with an Asio socket, each handler must keep it alive, and one read and one write may be under way.
class Wire {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using executor_type = Socket::executor_type;
  using ErrorCode = boost::system::error_code;

  explicit Wire(Remote& remote) : remote_(remote), socket_(remote.shared_->context) {}

  // With the TLS handshake, if the URL calls for one.
  void connect(const std::function<void(ErrorCode)>& then);
  void close();
  // What an error of any of its operations means.
  Fault fault_of(ErrorCode error) const;

  executor_type get_executor() { return socket_.get_executor(); }
  Socket& next_layer() { return socket_; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    const boost::asio::mutable_buffer room = boost::beast::buffers_front(buffers);
    read(room, copyable(std::forward<Handler>(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::string bytes = boost::beast::buffers_to_string(buffers);
    write(bytes, copyable(std::forward<Handler>(handler)));
  }

 private:
  using Done = std::function<void(ErrorCode, size_t)>;

  template <typename Handler>
  static Done copyable(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, size_t size) { (*held)(error, size); };
  }

  void greet(const std::function<void(ErrorCode)>& then);
  // Adds to `plain_` what the next bytes from the socket say, which may be nothing.
  void receive(std::function<void(ErrorCode)> then);
  void read(boost::asio::mutable_buffer room, Done done);
  void write(std::string_view bytes, Done done);

  Remote& remote_;
  Socket socket_;
  std::unique_ptr<TlsSession> tls_;
  std::array<char, 4096> arriving_{};
  Buffer plain_;
  Buffer leaving_;
  bool has_connected_ = false;
  bool has_heard_ = false;
};

}  // namespace plenum
