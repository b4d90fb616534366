#include "bench/crowd/crowd.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

#include "common/clock.h"
#include "common/encoding.h"
#include "common/json.h"

namespace plenum::bench {
namespace {

constexpr double patience_seconds = 30;
constexpr size_t connects_at_once = 200;
constexpr int64_t handshake_call = 1;
constexpr int64_t subscribe_call = 2;

// Calls `visit` with the number after each `key`.
template <typename Visit>
void for_each_number(std::string_view text, std::string_view key, Visit visit) {
  while (const void* found = memmem(text.data(), text.size(), key.data(), key.size())) {
    text.remove_prefix(static_cast<size_t>(static_cast<const char*>(found) - text.data()) + key.size());
    int64_t number = 0;
    std::from_chars(text.begin(), text.end(), number);
    visit(number);
  }
}

}  // namespace

double now_seconds() { return static_cast<double>(steady_us()) / 1e6; }

Crowd::Crowd(const Plan& plan)
    : plan_(plan),
      message_(plan.message),
      subscription_(plan.subscribe),
      http_(plan.http),
      epoll_(epoll_create1(0)),
      members_(plan.sockets),
      credentials_(plan.tls ? TlsCredentials::for_client({}) : nullptr) {}

void Crowd::connect_all() {
  for (size_t index = 0; index < members_.size(); ++index) {
    members_[index].index = index;
    open(members_[index]);
    if ((index + 1) % connects_at_once == 0 || index + 1 == members_.size()) run_until([&] { return ready_ > index; });
  }
}

void Crowd::send_next(double due) {
  Member& member = members_[static_cast<size_t>(sent) % plan_.senders];
  request(member, due);
  flush(member);
}

void Crowd::set_target(int64_t target) {
  target_ = target;
  at_target = static_cast<size_t>(
      std::count_if(members_.begin(), members_.end(), [&](const Member& member) { return member.seen >= target; }));
}

void Crowd::run_until(const std::function<bool()>& done, int wait_ms) {
  std::array<epoll_event, 1024> events{};
  for (double progress = now_seconds(); !done();) {
    const int64_t before = answered + updates + static_cast<int64_t>(ready_);
    const int count = epoll_wait(epoll_.number(), events.data(), events.size(), wait_ms);
    for (int index = 0; index < count; ++index) read(members_[events[static_cast<size_t>(index)].data.u32]);
    if (answered + updates + static_cast<int64_t>(ready_) != before) progress = now_seconds();
    if (now_seconds() > progress + patience_seconds) throw std::runtime_error("the server has stopped answering");
  }
}

void Crowd::open(Member& member) {
  const uint16_t port = plan_.ports[member.index % plan_.ports.size()];
  member.socket = Descriptor(socket(AF_INET, SOCK_STREAM, 0));
  const int descriptor = member.socket.number();
  const int on = 1;
  const linger reset{1, 0};  // leaves no TIME_WAIT behind, so that runs can follow each other
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(descriptor, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0) {
    throw_errno("cannot connect");
  }
  epoll_event event{EPOLLIN, {.u32 = static_cast<uint32_t>(member.index)}};
  epoll_ctl(epoll_.number(), EPOLL_CTL_ADD, descriptor, &event);
  if (plan_.tls) {
    member.tls = std::make_unique<TlsSession>(credentials_);
    member.tls->receive({}, opened_);
  }
  if (!plan_.http.empty()) return flush(member);
  if (!plan_.stream.empty() && member.index >= plan_.senders) {
    member.speaks = Member::Speaks::events;
    member.output.append("GET /api/watch?node=");
    Template(plan_.stream).fill(member.output, values_for(member));
    member.output.append(" HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    return flush(member);
  }
  member.output.append(
      "GET /socketcluster/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
  flush(member);
}

Template::Values Crowd::values_for(const Member& member) const {
  // With fewer sockets than items, each request takes the next item.
  const size_t item = plan_.items.size() > plan_.sockets ? static_cast<size_t>(sent) : member.index;
  return {plan_.items[item % plan_.items.size()], plan_.tokens[member.index % plan_.tokens.size()],
          static_cast<uint64_t>(sent), member.index, member.turn};
}

void Crowd::request(Member& member, double due) {
  ++member.turn;
  member.due.push_back(due);
  scratch_.clear();
  if (plan_.http.empty()) {
    scratch_.append(R"({"event":"#publish","data":{"channel":")");
    scratch_.append(plan_.channel);
    scratch_.append(R"(","data":)");
    message_.fill(scratch_, values_for(member));
    scratch_.append(R"(},"cid":)");
    write_decimal(scratch_, subscribe_call + static_cast<int64_t>(member.turn));
    scratch_.append('}');
    queue_frame(member, scratch_.view());
  } else {
    message_.fill(scratch_, values_for(member));
    http_.fill(member.output, values_for(member));
    member.output.append("\r\nHost: 127.0.0.1\r\nContent-Length: " + std::to_string(scratch_.size()) + "\r\n\r\n");
    member.output.append(scratch_.view());
  }
  ++sent;
}

void Crowd::queue_frame(Member& member, std::string_view payload) {
  constexpr char mask = 0x5A;
  Buffer& out = member.output;
  out.append('\x81');
  out.append(static_cast<char>(0x80 | std::min<size_t>(payload.size(), 126)));
  if (payload.size() >= 126) out.append(to_key(payload.size()).substr(6));
  char* masked = out.extend(4 + payload.size());
  std::memset(masked, mask, 4);
  for (size_t at = 0; at < payload.size(); ++at) masked[4 + at] = static_cast<char>(payload[at] ^ mask);
}

void Crowd::flush(Member& member) {
  const bool is_open = !member.tls || member.tls->state() == TlsSession::State::open;
  std::string_view bytes = is_open ? member.output.view() : std::string_view();
  if (member.tls) {
    sealed_.clear();
    member.tls->send(bytes, sealed_);
    bytes = sealed_.view();
  }
  if (!bytes.empty() && send(member.socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) {
    throw_errno("cannot send");
  }
  if (!is_open) return;
  member.output.clear();
  if (!plan_.http.empty()) mark_ready(member);
}

void Crowd::read(Member& member) {
  static std::array<char, 1 << 18> chunk;
  const ssize_t size = recv(member.socket.number(), chunk.data(), chunk.size(), MSG_DONTWAIT);
  if (size <= 0) throw std::runtime_error("the server closed a socket");
  now_ = now_seconds();
  bytes_received += size;
  std::string_view rest(chunk.data(), static_cast<size_t>(size));
  if (member.tls) {
    opened_.clear();
    if (member.tls->receive(rest, opened_) == TlsSession::State::failed) throw std::runtime_error(member.tls->fault());
    rest = opened_.view();
  }
  const bool kept = !member.input.empty();
  if (kept) {
    member.input.append(rest);
    rest = member.input.view();
  }
  while (const size_t used = take(member, rest)) rest.remove_prefix(used);
  if (kept) {
    member.input.drop_front(member.input.size() - rest.size());
  } else {
    member.input.append(rest);
  }
  flush(member);
}

size_t Crowd::take(Member& member, std::string_view bytes) {
  if (member.speaks == Member::Speaks::events) return take_events(member, bytes);
  return member.speaks == Member::Speaks::socket ? take_frame(member, bytes) : take_response(member, bytes);
}

size_t Crowd::take_events(Member& member, std::string_view bytes) {
  const size_t end = bytes.rfind("\n\n");
  if (end == std::string_view::npos) return 0;
  take_watched(member, bytes.substr(0, end));
  return end + 2;
}

size_t Crowd::take_frame(Member& member, std::string_view bytes) {
  if (bytes.size() < 2) return 0;
  const auto length = static_cast<size_t>(bytes[1] & 127);
  const size_t head = length < 126 ? 2 : length == 126 ? 4 : 10;
  if (bytes.size() < head) return 0;
  const size_t size = head == 2 ? length : from_key(std::string(8, '\0').append(bytes.substr(2, head - 2)));
  if (bytes.size() < head + size) return 0;
  if (bytes[0] != '\x81') {
    throw std::runtime_error("the server sent no whole text frame: " + std::string(bytes.substr(head, size)));
  }
  take_packets(member, bytes.substr(head, size));
  return head + size;
}

size_t Crowd::take_response(Member& member, std::string_view bytes) {
  const size_t head_end = bytes.find("\r\n\r\n");
  if (head_end == std::string_view::npos) return 0;
  size_t size = head_end + 4;
  if (bytes.starts_with("HTTP/1.1 101")) {
    member.speaks = Member::Speaks::socket;
    const std::string_view token = values_for(member).token;
    queue_frame(member, R"({"event":"#handshake","data":{"authToken":)" +
                            to_json(token.empty() ? Value() : Value(token)) + R"(},"cid":1})");
    return size;
  }
  for_each_number(bytes.substr(0, head_end),
                  "Content-Length: ", [&](int64_t length) { size += static_cast<size_t>(length); });
  if (bytes.size() < size) return 0;
  if (!bytes.starts_with("HTTP/1.1 20")) refuse(bytes.substr(0, size));
  take_answer(member);
  return size;
}

void Crowd::take_packets(Member& member, std::string_view text) {
  if (text.empty()) return queue_frame(member, "");
  for_each_number(text, R"("error":{)", [&](int64_t) { refuse(text); });
  for_each_number(text, R"("rid":)", [&](int64_t call) {
    if (call > subscribe_call) return take_answer(member);
    if (call == subscribe_call && plan_.watch_key.empty()) return mark_ready(member);
    if (call != handshake_call) return;
    if (plan_.subscribe.empty()) return mark_ready(member);
    Buffer packet;
    packet.append(R"({"event":"#subscribe","data":{"channel":")");
    subscription_.fill(packet, values_for(member));
    packet.append(R"("},"cid":2})");
    queue_frame(member, packet.view());
  });
  if (plan_.subscribe.empty()) return;
  if (!plan_.answer_key.empty()) {
    for_each_number(text, plan_.answer_key, [&](int64_t number) { answer_numbers.push_back(number); });
  }
  if (plan_.watch_key.empty()) return for_each_number(text, "#publish", [&](int64_t) { ++updates; });
  take_watched(member, text);
}

void Crowd::take_watched(Member& member, std::string_view text) {
  for_each_number(text, plan_.watch_key, [&](int64_t seen) {
    if (target_ >= 0 && seen >= target_ && member.seen < target_) ++at_target;
    if (!plan_.answer_key.empty() && seen > member.seen) {
      last_seen.resize(std::max(last_seen.size(), static_cast<size_t>(seen) + 1));
      std::fill(last_seen.begin() + member.seen + 1, last_seen.begin() + seen + 1, now_);
    }
    member.seen = seen;
    ++updates;
    most_updates = std::max(most_updates, ++member.updates);
    mark_ready(member);
  });
}

void Crowd::take_answer(Member& member) {
  ++answered;
  if (!plan_.answer_key.empty()) answer_due.push_back(member.due.at(member.oldest));
  answer_ms.push_back((now_ - member.due.at(member.oldest++)) * 1e3);
  if (2 * member.oldest >= member.due.size()) {
    member.due.erase(member.due.begin(), member.due.begin() + static_cast<ptrdiff_t>(std::exchange(member.oldest, 0)));
  }
  if (sent < quota_) request(member, now_);
}

void Crowd::refuse(std::string_view text) {
  if (!plan_.allow_errors) throw std::runtime_error("refused: " + std::string(text.substr(0, 400)));
  ++refused;
}

void Crowd::mark_ready(Member& member) {
  if (!std::exchange(member.ready, true)) ++ready_;
}

}  // namespace plenum::bench
