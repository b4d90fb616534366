#include "cli/client/web_socket.h"

#include "cli/client/wire.h"

// After wire.h, which prepares for Asio.
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <list>

namespace plenum {

namespace beast = boost::beast;

// Beast finds this by its arguments, once close frames have been exchanged.
template <typename Handler>
void async_teardown(beast::role_type /*role*/, Wire& wire, Handler&& handler) {
  wire.close();
  boost::asio::post(wire.get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), Wire::ErrorCode()));
}

class WebSocket::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Remote& remote, Listener listener) : stream_(remote), listener_(std::move(listener)) {}

  void open(const std::string& authority, const std::string& target) {
    stream_.next_layer().connect([this, self = shared_from_this(), authority, target](Wire::ErrorCode error) {
      if (error) return lose(error);
      stream_.async_handshake(response_, authority, target, [this, self](Wire::ErrorCode refusal) {
        if (refusal) return lose(refusal);
        response_ = {};
        read();
        write();
      });
    });
  }

  void send(std::string message) {
    unsent_.push_back(std::move(message));
    if (is_idle_) write();
  }

  void close() {
    is_closed_ = true;
    stream_.next_layer().close();
  }

 private:
  void read() {
    stream_.async_read(message_, [this, self = shared_from_this()](Wire::ErrorCode error, size_t size) {
      if (error || is_closed_) return lose(error);
      listener_.on_message({static_cast<const char*>(message_.data().data()), size});
      message_.clear();
      read();
    });
  }

  // A write fails only with the connection, and the read reports that, after any refusal that came first.
  void write() {
    is_idle_ = unsent_.empty();
    if (is_idle_) return;
    stream_.async_write(boost::asio::buffer(unsent_.front()),
                        [this, self = shared_from_this()](Wire::ErrorCode error, size_t) {
                          unsent_.pop_front();
                          if (!error) write();
                        });
  }

  void lose(Wire::ErrorCode error) {
    if (is_closed_) return;
    close();
    if (error == beast::websocket::error::upgrade_declined) {
      listener_.on_lost(Fault::of_response(static_cast<int>(response_.result_int()), response_.body()));
    } else if (error == beast::websocket::error::closed) {
      listener_.on_lost(
          {"dropped", "The server closed a socket: " + std::string(stream_.reason().reason.c_str()) + '.'});
    } else {
      listener_.on_lost(stream_.next_layer().fault_of(error));
    }
  }

  beast::websocket::stream<Wire, false> stream_;
  Listener listener_;
  beast::websocket::response_type response_;
  beast::flat_buffer message_;
  std::list<std::string> unsent_;
  bool is_idle_ = false;  // open, with no write under way
  bool is_closed_ = false;
};

WebSocket::WebSocket(Remote& remote, const std::string& path, Listener listener)
    : connection_(std::make_shared<Connection>(remote, std::move(listener))) {
  connection_->open(remote.url().authority, remote.url().prefix + path);
}

WebSocket::~WebSocket() { connection_->close(); }

void WebSocket::send(std::string message) { connection_->send(std::move(message)); }

}  // namespace plenum
