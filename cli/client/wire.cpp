#include "cli/client/wire.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>

#include "common/text.h"

namespace plenum {

namespace asio = boost::asio;
using asio::ip::tcp;

void Wire::connect(const std::function<void(ErrorCode)>& then) {
  Remote::Shared& shared = *remote_.shared_;
  if (shared.addresses.empty()) {
    ErrorCode error;
    for (const auto& found : tcp::resolver(shared.context).resolve(remote_.url().host, remote_.url().port, error)) {
      shared.addresses.push_back(found.endpoint());
    }
    if (error) return asio::post(shared.context, [then, error] { then(error); });
  }
  asio::async_connect(socket_, shared.addresses, [this, &shared, then](ErrorCode error, const tcp::endpoint& address) {
    if (!error) socket_.set_option(tcp::no_delay(true), error);
    if (error) return then(error);
    has_connected_ = shared.has_answered = true;
    shared.addresses = {address};
    if (!shared.credentials) return then({});
    tls_ = std::make_unique<TlsSession>(shared.credentials, shared.certified_host);
    tls_->receive({}, plain_);
    greet(then);
  });
}

// The handshake's last message leaves with the first request.
void Wire::greet(const std::function<void(ErrorCode)>& then) {
  if (tls_->state() == TlsSession::State::open) return then({});
  write({}, [this, then](ErrorCode error, size_t) {
    if (error) return then(error);
    receive([this, then](ErrorCode lost) { lost ? then(lost) : greet(then); });
  });
}

void Wire::receive(std::function<void(ErrorCode)> then) {
  socket_.async_read_some(asio::buffer(arriving_), [this, then = std::move(then)](ErrorCode error, size_t size) {
    const std::string_view bytes(arriving_.data(), size);
    if (!tls_) {
      plain_.append(bytes);
    } else if (!error && tls_->receive(bytes, plain_) == TlsSession::State::failed) {
      error = asio::error::connection_aborted;
    }
    has_heard_ |= !plain_.empty();
    then(error);
  });
}

void Wire::read(asio::mutable_buffer room, Done done) {
  const bool is_ready = !plain_.empty() || room.size() == 0;
  auto then = [this, room, done = std::move(done)](ErrorCode error) mutable {
    if (!error && plain_.empty() && room.size() > 0) return read(room, std::move(done));
    const size_t size = asio::buffer_copy(room, asio::buffer(plain_.view()));
    size == plain_.size() ? plain_.release() : plain_.drop_front(size);
    done(error, size);
  };
  if (!is_ready) return receive(std::move(then));
  asio::post(get_executor(), [then = std::move(then)]() mutable { then({}); });
}

void Wire::write(std::string_view bytes, Done done) {
  leaving_.clear();
  tls_ ? tls_->send(bytes, leaving_) : leaving_.append(bytes);
  asio::async_write(
      socket_, asio::buffer(leaving_.view()),
      [size = bytes.size(), done = std::move(done)](ErrorCode error, size_t) { done(error, error ? 0 : size); });
}

void Wire::close() {
  ErrorCode ignored;
  socket_.close(ignored);
}

Fault Wire::fault_of(ErrorCode error) const {
  if (!has_connected_) {
    const bool lacks_port = error == boost::system::errc::address_not_available && remote_.shared_->has_answered;
    return {lacks_port ? "ownPorts" : "unreachable",
            "No connection to " + remote_.url().authority + " could be made: " + error.message() + '.'};
  }
  if (tls_ && tls_->state() == TlsSession::State::failed) {
    return {"tlsFailed", "TLS failed: " + std::string(trim_spaces(tls_->fault()))};
  }
  if (!has_heard_) return {"turnedAway", "A new connection was closed with no answer."};
  return {"dropped", "A connection was lost: " + error.message() + '.'};
}

}  // namespace plenum
