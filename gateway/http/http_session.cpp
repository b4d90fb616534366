#include "gateway/http/http_session.h"

#include <absl/time/time.h>

#include <charconv>

#include "common/clock.h"
#include "common/event_loop.h"
#include "common/json.h"
#include "common/limits.h"
#include "common/metrics.h"
#include "common/refusal.h"
#include "common/text.h"
#include "gateway/channels/event_stream.h"
#include "gateway/http/address_rules.h"
#include "gateway/http/plain_http.h"
#include "gateway/http/routes.h"
#include "gateway/identities.h"
#include "gateway/limits/admission.h"

namespace plenum {
namespace {

// So many past an address's limit are told why they are refused. More are just closed.
constexpr int64_t most_excess_connections = 100;
constexpr int64_t idle_ms = 75'000;  // longer than proxies keep a connection

std::string_view http_date() {
  thread_local int64_t second = -1;
  thread_local std::string text;
  if (const int64_t now = wall_ms() / 1000; std::exchange(second, now) != now) {
    text = absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", absl::FromUnixSeconds(now), absl::UTCTimeZone());
  }
  return text;
}

}  // namespace

HttpSession::HttpSession(Connection& connection, Services& services)
    : Client(services.clients),
      connection_(connection),
      services_(services),
      deadline_ms_(services.loop.now_ms() + limits::request_timeout_ms) {
  if (!services.addresses.speaks_for_itself(connection.peer())) return;
  services.addresses.place(caller, connection.peer(), request_);
  const int64_t excess = services.admission.count_connection(caller, services.loop.now_ms());
  is_excess_ = excess > 0;
  if (excess > most_excess_connections) connection.close();
}

bool HttpSession::strip_public_path() {
  const size_t size = public_path_size();
  request_.path.erase(0, size);
  return size > 0;
}

void HttpSession::add_header(std::string_view name, std::string_view value) {
  ensure(value.find_first_of("\r\n") == std::string_view::npos, "a header holds a line break");
  headers_.append(name).append(": ").append(value).append("\r\n");
}

void HttpSession::respond(int status, std::string_view content_type, std::string_view body) {
  write_head(status, content_type, body.size());
  if (request_.method != "HEAD") connection_.output().append(body);
  finish();
}

void HttpSession::respond(int status, std::string_view content_type, std::shared_ptr<const std::string> body) {
  write_head(status, content_type, body->size());
  state_ = State::streaming;
  const size_t offset = request_.method == "HEAD" ? body->size() : 0;
  shared_body_ = std::move(body);
  send_shared(offset);
}

void HttpSession::respond_json(int status, const Value& body) { respond(status, json_type, to_json(body)); }

void HttpSession::reject(int status, const Error& error) {
  metrics::count_refusal(error.code);
  if (postpone_watch(*this, error)) return;
  if (error.retry_after_ms > 0) add_header("Retry-After", std::to_string((error.retry_after_ms + 999) / 1000));
  if (error.code == Code::unauthorized) add_header("WWW-Authenticate", "Bearer");
  respond_json(status, Value::object({{"error", to_value(error)}}));
}

bool HttpSession::begin_stream(std::string_view content_type) {
  request_.keep_alive &= request_.takes_chunks;
  write_head(200, content_type, std::nullopt);
  state_ = State::streaming;
  if (request_.method == "HEAD") finish();
  return state_ == State::streaming;
}

void HttpSession::stream(std::string_view bytes, std::function<void()> then) {
  if (connection_.is_closing()) return;
  Buffer& out = connection_.output();
  if (request_.takes_chunks && !bytes.empty()) {
    std::array<char, 16> size{};
    out.append({size.data(), std::to_chars(size.begin(), size.end(), bytes.size(), 16).ptr});
    for (const std::string_view piece : {std::string_view("\r\n"), bytes, std::string_view("\r\n")}) out.append(piece);
  } else {
    out.append(bytes);
  }
  is_slow() ? await_room(std::move(then)) : then();
}

void HttpSession::end_stream() {
  if (request_.takes_chunks && !connection_.is_closing()) connection_.output().append("0\r\n\r\n");
  finish();
}

void HttpSession::answer(Call /*call*/, int http_status, View answer) {
  thread_local Buffer body;
  body.clear();
  write_json(body, answer);
  respond(http_status, json_type, body.view());
}

void HttpSession::refuse(Call /*call*/, const Error& error) {
  if (state_ == State::streaming) {
    metrics::count_refusal(error.code);
    return connection_.close();
  }
  headers_.clear();
  reject(http_status_of(error.code), error);
}

bool HttpSession::is_slow() const { return connection_.backlog() >= limits::slow_reader_bytes; }

size_t HttpSession::receive(std::string_view bytes) {
  has_next_request_ = state_ != State::reading || is_slow();
  if (has_next_request_) return 0;
  if (!parser_) {
    if (const size_t blank = empty_lines_in(bytes); blank > 0) return blank;
    parser_.emplace();
    request_bytes_ = 0;
    deadline_ms_ = services_.loop.now_ms() + limits::request_timeout_ms;
  }
  const size_t used = parser_->feed(bytes);
  request_bytes_ += used;
  if (const auto& fault = parser_->fault()) {
    request_ = parser_->take();
    reject(fault->status, fault->error);
    return bytes.size();
  }
  if (!parser_->is_done()) {
    if (parser_->take_expectation()) connection_.output().append("HTTP/1.1 100 Continue\r\n\r\n");
    return used;
  }
  request_ = parser_->take();
  parser_.reset();
  sequel_.reset();
  state_ = State::serving;
  deadline_ms_ = never;
  if (const Refusal refusal = identify()) {
    refuse({}, *refusal);
  } else {
    connection_.security() == Security::lacking ? serve_plain_http(*this) : serve_http(*this);
  }
  return used;
}

// Nothing is read while a further request waits, so the one being served is the last.
void HttpSession::input_ended() {
  if (state_ == State::reading) return connection_.close_after_sending();
  request_.keep_alive = false;
  if (sequel_) sequel_->probe();
}

size_t HttpSession::held_bytes() const {
  const size_t body_share = shared_body_ ? shared_body_->size() / static_cast<size_t>(shared_body_.use_count()) : 0;
  return request_bytes_ + waiting_bytes + body_share + (sequel_ ? sequel_->held_bytes() : 0);
}

void HttpSession::drained() {
  if (on_room_) {
    deadline_ms_ = never;
    std::exchange(on_room_, nullptr)();
  }
  if (sequel_) sequel_->drained();
  if (state_ == State::reading) connection_.read_again();
}

void HttpSession::check_time(int64_t now_ms) {
  if (sequel_) sequel_->check_time(now_ms);
  if (now_ms > deadline_ms_) connection_.close();
}

Refusal HttpSession::identify() {
  const auto is_text = [](const auto& parameter) { return is_utf8(parameter.second); };
  if (!request_.path.starts_with("/api/") && !is_utf8(request_.path)) {  // a link that was cut short
    std::erase_if(request_.path, [](char byte) { return static_cast<uint8_t>(byte) > INT8_MAX; });
    request_.path += '.';
  }
  if (!is_utf8(request_.path) || !std::all_of(request_.parameters.begin(), request_.parameters.end(), is_text)) {
    return refused<Code::invalid_input, "notUtf8", "The URL is not valid UTF-8.">();
  }
  if (request_.idempotency_key && !is_utf8(*request_.idempotency_key)) {
    return refused<Code::invalid_input, "notUtf8", "Idempotency-Key is not valid UTF-8.">();
  }
  const IpAddress counted = caller.address;
  services_.addresses.place(caller, connection_.peer(), request_);
  if (caller.address != counted) is_excess_ = services_.admission.count_connection(caller, services_.loop.now_ms()) > 0;
  if (is_excess_) {
    request_.keep_alive = false;
    return services_.admission.too_many_connections();
  }
  const bool is_token = looks_like_jwt(request_.bearer);
  host_key_ = is_token ? "" : request_.bearer;
  caller.key_hash = host_key_.empty() ? 0 : std::hash<std::string>()(host_key_);
  caller.identity = {};
  if (!is_token) return {};
  if (!equal_in_constant_time(request_.bearer, known_token_) || !services_.identities.is_current(known_identity_)) {
    const auto identity = services_.identities.read_token(request_.bearer, wall_ms());
    if (!identity) return identity.error();
    known_token_ = request_.bearer;
    known_identity_ = *identity;
  }
  caller.identity = known_identity_;
  return {};
}

size_t HttpSession::public_path_size() const {
  const std::string_view url = services_.base_url;
  const std::string_view prefix = url.substr(url.find('/', url.find("//") + 2));
  return request_.path.starts_with(prefix) ? prefix.size() - 1 : 0;
}

// A request can be refused before its path has been read, or stripped.
bool HttpSession::may_be_for_api() const {
  const std::string_view path = request_.path;
  return path.empty() || path.starts_with("/api/") || path.substr(public_path_size()).starts_with("/api/");
}

// Callers prove who they are by header, never by cookie, so any site may use the API.
void HttpSession::write_head(int status, std::string_view content_type, std::optional<size_t> length) {
  Buffer& out = connection_.output();
  const auto write = [&](std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) out.append(piece);
  };
  if (connection_.is_gateway_stopping()) request_.keep_alive = false;
  write({"HTTP/1.1 ", std::to_string(status), " ", reason_phrase(status), "\r\nDate: ", http_date(),
         "\r\nX-Content-Type-Options: nosniff\r\n", headers_});
  if (headers_.find("Cache-Control:") == std::string::npos) write({"Cache-Control: no-store\r\n"});
  if (may_be_for_api()) write({"Access-Control-Allow-Origin: *\r\n"});
  if (!request_.origin.empty()) write({"Access-Control-Expose-Headers: *\r\n"});
  if (!content_type.empty()) write({"Content-Type: ", content_type, "\r\n"});
  if (length && status != 204 && status != 304) write({"Content-Length: ", std::to_string(*length), "\r\n"});
  if (!length && request_.takes_chunks) write({"Transfer-Encoding: chunked\r\n"});
  if (!request_.keep_alive || !request_.takes_chunks) {
    write({"Connection: ", request_.keep_alive ? "keep-alive" : "close", "\r\n"});
  }
  write({"\r\n"});
  headers_.clear();
}

void HttpSession::send_shared(size_t offset) {
  constexpr size_t piece_bytes = 32 * 1024;
  const std::string_view piece = std::string_view(*shared_body_).substr(offset, piece_bytes);
  connection_.output().append(piece);
  offset += piece.size();
  if (offset < shared_body_->size()) return await_room([this, offset] { send_shared(offset); });
  shared_body_.reset();
  finish();
}

void HttpSession::await_room(std::function<void()> then) {
  connection_.await_drain();
  on_room_ = std::move(then);
  deadline_ms_ = services_.loop.now_ms() + idle_ms;
}

void HttpSession::finish() {
  request_bytes_ = request_.body.size();
  state_ = State::reading;
  deadline_ms_ = services_.loop.now_ms() + idle_ms;
  if (!request_.keep_alive) return connection_.close_after_sending();
  if (has_next_request_) connection_.read_again();
}

}  // namespace plenum
