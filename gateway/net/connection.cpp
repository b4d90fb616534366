#include "gateway/net/connection.h"

#include <sys/epoll.h>
#include <sys/socket.h>

#include "common/clock.h"
#include "common/limits.h"
#include "gateway/net/server.h"

namespace plenum {
namespace {

constexpr int64_t longest_input_us = 1000;
constexpr int64_t stalled_after_ms = 1000;

}  // namespace

void Connection::switch_to(std::unique_ptr<Protocol> protocol) {
  (protocol_ ? next_protocol_ : protocol_) = std::move(protocol);
}

void Connection::read_again() {
  if (input_.empty()) return;
  server_.later(*this, [](Connection& connection) { connection.take_input({}); });
}

void Connection::close_after_sending() {
  if (state_ != State::open) return;
  state_ = State::finishing;
  closing_ms_ = server_.now_ms();
  output();
}

void Connection::close() {
  if (std::exchange(state_, State::closed) == State::closed) return;
  server_.closed_.push_back(this);
  if (!queued_ && !holding_) output_.release();  // otherwise its protocol may be in the middle of a frame
}

size_t Connection::held_bytes() const {
  return state_ == State::closed ? 0 : input_.size() + output_.size() + protocol_->held_bytes();
}

bool Connection::is_downloading(int64_t now_ms) const {
  // A response is over for its protocol once its end is in the output.
  return (protocol_->is_responding() || !output_.empty()) && (!blocked_ || now_ms < sent_ms_ + stalled_after_ms);
}

bool Connection::is_gateway_stopping() const { return !server_.reading_; }

void Connection::queue() {
  if (server_.is_queue_long()) server_.send_queued();
  queued_ = true;
  server_.queued_.push_back(this);
}

void Connection::take_wire(std::string_view bytes) {
  if (security_ == Security::unknown) {
    constexpr char handshake_record = 22;
    security_ = bytes.front() == handshake_record ? Security::tls : Security::lacking;
    const auto& credentials = server_.certificate_.credentials();
    if (security_ == Security::tls && !credentials) return close();
    if (security_ == Security::tls) tls_ = std::make_unique<TlsSession>(credentials);
  }
  if (!tls_) return take_input(bytes);
  Buffer& plain = server_.opened_;
  plain.clear();
  const TlsSession::State state = tls_->receive(bytes, plain);
  if (tls_->wants_to_send()) output();
  if (state == TlsSession::State::failed) return close_after_sending();
  if (!plain.empty()) take_input(plain.view());
  // Its client has said that it will send no more, so it is read as at the end of its stream.
  if (state == TlsSession::State::ended) shutdown(socket_.number(), SHUT_RD);
}

void Connection::seal_output() {
  Buffer& wire = server_.sealed_;
  wire.clear();
  tls_->send(output_.view().substr(sealed_bytes_), wire);
  if (state_ == State::finishing) tls_->finish(wire);
  output_.truncate(sealed_bytes_);
  output_.append(wire.view());
}

void Connection::take_input(std::string_view bytes) {
  const bool kept = !input_.empty();
  if (kept) {
    input_.append(bytes);
    bytes = input_.view();
  }
  const size_t size = bytes.size();
  was_interrupted_ = false;
  int64_t until_us = 0;
  for (unsigned count = 0; state_ == State::open && !bytes.empty(); ++count) {
    // Most inputs are one message, and the clock is not free.
    if (count == 1) until_us = steady_us() + longest_input_us;
    was_interrupted_ = count > 1 && (count < 32 || count % 32 == 0) && server_.reading_ && steady_us() > until_us;
    if (was_interrupted_) break;
    const size_t used = protocol_->receive(bytes);
    bytes.remove_prefix(used);
    if (next_protocol_) protocol_ = std::move(next_protocol_);
    if (used == 0) break;
  }
  if (bytes.empty() || state_ != State::open) {
    input_.release();
  } else if (kept) {
    input_.drop_front(size - bytes.size());
  } else {
    input_.append(bytes);
  }
  if (was_interrupted_) server_.await_turn(*this);
  update_interest();
}

void Connection::end_input() {
  if (state_ == State::lingering) return close();
  input_ended_ = true;
  if (state_ == State::open) protocol_->input_ended();
  if (!queued_) update_interest();
}

void Connection::sent(int64_t result) {
  if (result < 0 && result != -EAGAIN) return close();
  const auto size = static_cast<size_t>(std::max<int64_t>(result, 0));
  blocked_ = size < output_.size();
  sealed_bytes_ = static_cast<uint32_t>(output_.size() - size);
  had_backlog_ |= blocked_ || output_.size() >= limits::slow_reader_bytes;
  if (size > 0) sent_ms_ = server_.now_ms();
  if (blocked_) {
    output_.drop_front(size);
    if (output_.size() > limits::output_bytes) return close();
  } else {
    output_.release();
    if (std::exchange(had_backlog_, false)) {
      server_.later(*this, [](Connection& connection) { connection.protocol_->drained(); });
    }
    // Closing with input unread would reset the connection, and the client might never see the last answer.
    if (state_ == State::finishing) {
      if (input_ended_) return close();
      shutdown(socket_.number(), SHUT_WR);
      state_ = State::lingering;
    }
  }
  update_interest();
}

// Setting the interest again makes epoll look at the socket afresh.
void Connection::report_again() {
  interest_ = EPOLLERR;
  update_interest();
}

void Connection::update_interest() {
  if (state_ == State::closed) return;
  const bool backed_up = blocked_ && output_.size() >= limits::slow_reader_bytes;
  const bool reads = !input_ended_ && (state_ != State::open || (!backed_up && protocol_->wants_input()));
  const uint32_t interest = (reads ? EPOLLIN | EPOLLRDHUP : 0U) | (blocked_ ? EPOLLOUT : 0U) | EPOLLET;
  if (interest == interest_) return;
  epoll_event event{interest, {.ptr = this}};
  if (epoll_ctl(server_.epoll_.number(), interest_ == 0 ? EPOLL_CTL_ADD : EPOLL_CTL_MOD, socket_.number(), &event) !=
      0) {
    return close();
  }
  interest_ = interest;
}

}  // namespace plenum
