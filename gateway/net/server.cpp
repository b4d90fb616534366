#include "gateway/net/server.h"

#include <sys/epoll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "common/clock.h"
#include "common/file_limit.h"
#include "common/json.h"
#include "common/limits.h"
#include "common/metrics.h"
#include "common/refusal.h"
#include "gateway/net/listener.h"

namespace plenum {
namespace {

constexpr metrics::Metric connections{metrics::Sort::gauge, "connections", "Open WebSockets and HTTP connections"};
constexpr metrics::Metric connection_limit{metrics::Sort::gauge, "connection_limit", "The most that it takes"};

// Kept from clients, so that workers can always connect and account files be read.
constexpr size_t reserved_descriptors = 96;
constexpr size_t read_bytes = 64 * 1024;
// So much is read from a connection as soon as it is ready, for so long in each turn of the loop. The rest takes turns.
constexpr size_t first_read_bytes = 2048;
constexpr int64_t first_reads_us = 10'000;
// TLS handshakes get so long in each turn, and a ballot takes three turns.
constexpr int64_t greetings_us = 1500;
constexpr int64_t certificate_check_ms = 1000;
constexpr size_t long_output_bytes = 3 * limits::slow_reader_bytes;
constexpr int events_a_turn = 1024;
constexpr int accepts_a_turn = 256;
constexpr int64_t linger_ms = 3000;

size_t most_connections_for(const Settings& settings) {
  const size_t files = raise_file_limit();
  const size_t room = files - std::min<size_t>(reserved_descriptors, files / 2);
  const size_t most = settings.connections > 0 ? std::min(room, static_cast<size_t>(settings.connections)) : room;
  connection_limit.set(static_cast<double>(most));
  return most;
}

void turn_away(const Descriptor& socket, Security security) {
  metrics::count_refusal(Code::unavailable);
  if (security == Security::unknown) return;  // saying why would cost a handshake
  static const std::string response =
      "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nRetry-After: 5\r\n"
      "Access-Control-Allow-Origin: *\r\nAccess-Control-Expose-Headers: *\r\nConnection: close\r\n\r\n" +
      to_json(Value::object(
          {{"error",
            to_value(refused<Code::unavailable, "serverFull", "The server has no room for another connection.">())}}));
  std::array<char, 4096> request;  // closing with it unread would reset the connection
  recv(socket.number(), request.data(), request.size(), MSG_DONTWAIT);
  send(socket.number(), response.data(), response.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

}  // namespace

Server::Server(EventLoop& loop, const Settings& settings, const Secret& secret, Greet greet,
               std::function<bool()> is_crowded)
    : loop_(loop),
      greet_(std::move(greet)),
      certificate_(settings, secret),
      listener_(listen_on(settings.listen, settings.gateways > 1)),
      plain_listener_(settings.http_listen.empty() ? Descriptor()
                                                   : listen_on(settings.http_listen, settings.gateways > 1)),
      epoll_(epoll_create1(EPOLL_CLOEXEC)),
      spare_(open_folder("/")),
      scratch_(read_bytes),
      late_([this](size_t slot) { return read_in_turn(slot, first_read_bytes); }, [] { return true; }),
      long_([this](size_t slot) { return read_in_turn(slot, read_bytes); }, std::not_fn(std::move(is_crowded))),
      greetings_([this](size_t slot) { return read_in_turn(slot, read_bytes); }, [] { return true; }, greetings_us),
      most_connections_(most_connections_for(settings)) {
  connections.set(0);
  for (const Descriptor* listener : {&listener_, &plain_listener_}) {
    epoll_event event{EPOLLIN, {.ptr = nullptr}};
    if (*listener && epoll_ctl(epoll_.number(), EPOLL_CTL_ADD, listener->number(), &event) != 0)
      throw_errno("cannot start epoll");
  }
  if (certificate_.is_wanted()) loop.every(certificate_check_ms, [this] { certificate_.reload(); });
  loop.watch(epoll_.number(), [this] { take_events(); });
  loop.every(1000, [this] { check_times(); });
}

Server::~Server() = default;

void Server::send_queued() {
  writes_.clear();
  std::erase_if(queued_, [&](Connection* connection) {
    connection->protocol_->sending();
    connection->queued_ = connection->holding_ = false;
    if (connection->state_ == Connection::State::closed) return true;
    if (connection->tls_) connection->seal_output();
    if (connection->blocked_ || connection->output_.empty()) {
      connection->sent(0);
      return true;
    }
    writes_.push_back({connection->socket_.number(), connection->output_.view()});
    return false;
  });
  sender_.send(writes_);
  for (size_t index = 0; index < writes_.size(); ++index) queued_[index]->sent(writes_[index].result);
  queued_.clear();
  holdings_.check(connections_);
}

void Server::await_turn(Connection& connection, bool is_long) {
  if (std::exchange(connection.awaits_turn_, true)) return;
  const auto slot = static_cast<size_t>(connection.socket_.number());
  if (connection.is_greeting()) return greetings_.add(slot, {connection.payer().address}, now_ms());
  is_long ? long_.add(slot, connection.payer(), now_ms()) : late_.add(slot, {connection.payer().address}, now_ms());
}

// The slot may have a newer connection by now, which then only gets its turn early.
bool Server::read_in_turn(size_t slot, size_t most_bytes) {
  Connection* connection = connections_[slot].get();
  if (connection == nullptr || !std::exchange(connection->awaits_turn_, false)) return false;
  if (connection->was_interrupted_) connection->take_input({});
  if (!connection->awaits_turn_ && (connection->interest_ & EPOLLIN) != 0) read(*connection, most_bytes);
  return true;
}

void Server::take_turns() {
  late_.take_turns(now_ms());
  long_.take_turns(now_ms());
  greetings_.take_turns(now_ms());
}

void Server::finish_turn() {
  has_more_input_ = false;
  holdings_.check(connections_);
  while (!queued_.empty() || !errands_.empty() || !closed_.empty()) {
    send_queued();
    for (const auto& [connection, errand] : std::exchange(errands_, {})) {
      if (connection->state_ != Connection::State::closed) errand(*connection);
    }
    if (!queued_.empty() || !errands_.empty()) continue;
    for (Connection* connection : std::exchange(closed_, {})) {
      connections_[static_cast<size_t>(connection->socket_.number())].reset();
      --count_;
    }
  }
}

// The loop may see a signal before input that came earlier, and a client can't tell its request from one that was read.
void Server::stop_reading() {
  accept_waiting();
  listener_ = Descriptor();
  plain_listener_ = Descriptor();
  for (const auto& connection : connections_) {
    if (connection && (connection->interest_ & EPOLLIN) != 0) read(*connection, read_bytes);
  }
  reading_ = false;
  for (const auto& connection : connections_) {
    if (connection && connection->was_interrupted_) connection->take_input({});
  }
}

bool Server::owes_answers() const {
  return std::any_of(connections_.begin(), connections_.end(), [](const auto& connection) {
    return connection && !connection->is_closing() && connection->protocol_->owes_answer();
  });
}

void Server::shut_down() {
  for (const auto& connection : connections_) {
    if (connection && !connection->is_closing()) connection->protocol_->shut_down();
  }
  finish_turn();
}

void Server::take_events() {
  std::array<epoll_event, events_a_turn> events;
  const int count = epoll_wait(epoll_.number(), events.data(), events_a_turn, 0);
  has_more_input_ = count == events_a_turn;
  const int64_t until_us = steady_us() + first_reads_us;
  bool is_late = false;
  for (int index = 0; index < count; ++index) {
    is_late = is_late || (index % 4 == 3 && steady_us() > until_us);
    const epoll_event& event = events[index];
    Connection* connection = static_cast<Connection*>(event.data.ptr);
    if (connection == nullptr) {
      accept_waiting();
      continue;
    }
    if ((event.events & EPOLLOUT) != 0) {
      connection->blocked_ = false;
      connection->output();
    }
    if ((event.events & EPOLLIN) != 0) {
      connection->has_hung_up_ |= (event.events & (EPOLLRDHUP | EPOLLERR | EPOLLHUP)) != 0;
      const bool is_long = connection->input_.size() >= first_read_bytes;
      is_late || is_long || connection->awaits_turn_ || connection->is_greeting() ? await_turn(*connection, is_long)
                                                                                  : read(*connection, first_read_bytes);
    } else if ((event.events & (EPOLLERR | EPOLLHUP)) != 0) {
      connection->close();
    }
  }
}

void Server::accept_waiting() {
  accept_on(listener_, certificate_.is_wanted() ? Security::unknown : Security::none);
  accept_on(plain_listener_, Security::lacking);
}

void Server::accept_on(const Descriptor& listener, Security security) {
  for (int count = 0; count < accepts_a_turn && listener; ++count) {
    IpAddress peer;
    Descriptor socket = plenum::accept_on(listener, peer);
    if (!socket && (errno == EMFILE || errno == ENFILE)) {
      spare_ = Descriptor();
      socket = Descriptor(accept(listener.number(), nullptr, nullptr));
      socket = Descriptor();
      spare_ = open_folder("/");
      return;
    }
    if (!socket) return;
    if (count_ >= most_connections_) {
      turn_away(socket, security);
      continue;
    }
    const auto slot = static_cast<size_t>(socket.number());
    if (connections_.size() <= slot) connections_.resize(slot + 1);
    auto& connection = connections_[slot] = std::make_unique<Connection>(*this, std::move(socket), peer, security);
    ++count_;
    connection->switch_to(greet_(*connection));
    connection->update_interest();
  }
}

void Server::read(Connection& connection, size_t most_bytes) {
  if (connection.state_ == Connection::State::closed) return;
  const ssize_t size = recv(connection.socket_.number(), scratch_.data(), most_bytes, 0);
  if (size < 0 && errno == EAGAIN) return;
  if (size < 0) return connection.close();
  if (size == 0) return connection.end_input();
  if (reading_) connection.take_wire({scratch_.data(), static_cast<size_t>(size)});
  if (static_cast<size_t>(size) == most_bytes) return await_turn(connection);
  if (connection.has_hung_up_) connection.report_again();
}

bool Server::is_queue_long() const {
  if (queued_.empty()) return false;
  return queued_.size() >= BatchSender::most_writes || queued_.back()->backlog() > long_output_bytes;
}

void Server::check_times() {
  connections.set(static_cast<double>(count_));
  for (const auto& connection : connections_) {
    if (!connection) continue;
    if (!connection->is_closing()) {
      connection->protocol_->check_time(now_ms());
    } else if (now_ms() > connection->closing_ms_ + (connection->blocked_ ? limits::request_timeout_ms : linger_ms)) {
      connection->close();
    }
  }
}

}  // namespace plenum
