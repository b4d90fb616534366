#include "gateway/http/request.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/status.hpp>

#include <algorithm>

#include "common/encoding.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "common/text.h"

namespace plenum {
namespace {

namespace http = boost::beast::http;
using boost::beast::error_code;
using boost::beast::iequals;
using BeastText = boost::beast::string_view;

std::string_view view_of(BeastText text) { return {text.data(), text.size()}; }

std::string percent_decoded(std::string_view text, bool plus_is_space) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = text[at] == '%' && at + 2 < text.size() ? from_hex(text.substr(at + 1, 2)) : std::nullopt;
    decoded += byte ? byte->front() : text[at] == '+' && plus_is_space ? ' ' : text[at];
    if (byte) at += 2;
  }
  return decoded;
}

// A field that comes in several lines is one list.
void add_to_list(std::string& list, std::string_view value) { list.append(list.empty() ? "" : ",").append(value); }

// A host and perhaps a port, as in RFC 3986, section 3.2.
bool is_authority(std::string_view text) {
  const bool is_literal = text.starts_with('[');
  const size_t end = is_literal ? text.find(']') : std::min(text.find(':'), text.size());
  if (end == std::string_view::npos) return false;
  const std::string_view host = is_literal ? text.substr(1, end - 1) : text.substr(0, end);
  const std::string_view port = text.substr(is_literal ? end + 1 : end);
  const auto fits = [](char byte) {
    return absl::ascii_isalnum(byte) || std::string_view(".-:_~%!$&'()*+,;=").find(byte) != std::string_view::npos;
  };
  return std::all_of(host.begin(), host.end(), fits) &&
         (port.empty() || (port[0] == ':' && port.find_first_not_of("0123456789", 1) == std::string_view::npos));
}

// Takes "http://example.org" off a target in absolute form, and returns "example.org".
std::optional<std::string_view> take_authority(std::string_view& target) {
  for (const BeastText scheme : {"http://", "https://"}) {
    if (!iequals({target.data(), std::min(target.size(), scheme.size())}, scheme)) continue;
    target.remove_prefix(scheme.size());
    const std::string_view authority = target.substr(0, target.find_first_of("/?"));
    target.remove_prefix(authority.size());
    return authority;
  }
  return std::nullopt;
}

HttpParser::Fault malformed(const std::string& what) {
  return {400, refused<Code::invalid_input, "badHttp", "Malformed HTTP: {fault}.">(what)};
}

HttpParser::Fault too_large(int status, const std::string& what, size_t most) {
  return {status, refused<Code::too_large, "tooManyBytes", "{what} too large: at most {most} bytes.">(what, most)};
}

}  // namespace

// Takes the few fields that matter straight from Beast's parser, with no container of headers in between.
struct HttpParser::State final : http::basic_parser<true> {
  State() {
    header_limit(limits::header_bytes);
    body_limit(limits::message_bytes);
  }

  void on_request_impl(http::verb, BeastText method, BeastText target, int version, error_code&) override {
    request.method = view_of(method);
    request.takes_chunks = version >= 11;
    std::string_view rest = view_of(target);
    authority = take_authority(rest);
    const bool is_known_form = authority ? !authority->empty() && is_authority(*authority)
                                         : rest.starts_with('/') || (rest == "*" && method == "OPTIONS");
    if (!is_known_form) fault = malformed("the target is neither a path nor an http URL");
    request.target = (rest.starts_with('/') ? "" : "/") + std::string(rest);
    request.path = percent_decoded(rest.substr(0, rest.find('?')), false);
    if (request.path.empty()) request.path = "/";
    for (size_t start = rest.find('?'); start != std::string_view::npos; start = rest.find('&')) {
      rest.remove_prefix(start + 1);
      const std::string_view pair = rest.substr(0, rest.find('&'));
      const size_t equals = std::min(pair.find('='), pair.size());
      request.parameters.emplace_back(percent_decoded(pair.substr(0, equals), true),
                                      percent_decoded(pair.substr(std::min(equals + 1, pair.size())), true));
    }
  }

  void on_field_impl(http::field field, BeastText name, BeastText text, error_code&) override {
    if (is_header_done()) return;  // a trailer, which a proxy may pass on unchecked
    const std::string_view value = view_of(text);
    if (field == http::field::host) {
      request.host = value;
      ++host_count;
    }
    if (field == http::field::origin) request.origin = value;
    if (field == http::field::accept && text.starts_with("text/event-stream")) request.wants_events = true;
    if (field == http::field::accept_encoding) add_to_list(request.accept_encoding, value);
    if (field == http::field::transfer_encoding) add_to_list(codings ? *codings : codings.emplace(), value);
    if (field == http::field::expect) expects |= request.takes_chunks && iequals(text, "100-continue");
    if (field == http::field::upgrade) names_websocket |= http::token_list(text).exists("websocket");
    if (field == http::field::sec_websocket_key) add_to_list(offer.key, value);
    if (field == http::field::sec_websocket_version) add_to_list(offer.version, value);
    if (field == http::field::forwarded || field == http::field::via) request.forwarded = true;
    if (field == http::field::authorization && iequals(text.substr(0, 7), "Bearer ")) {
      request.bearer = trim_spaces(value.substr(7));
    }
    if (iequals(name, "Idempotency-Key")) request.idempotency_key = value;
    if (iequals(name, "Last-Event-ID")) request.last_event_id = value;
    if (iequals(name.substr(0, 12), "X-Forwarded-") || iequals(name, "X-Real-IP")) request.forwarded = true;
    if (iequals(name, "X-Forwarded-For")) add_to_list(request.forwarded_for, value);
  }

  // Beast lets trailers change its answers to `keep_alive` and `upgrade`, so they are taken here.
  void on_header_impl(error_code&) override {
    if (host_count > 1 || (host_count == 0 && request.takes_chunks) || !is_authority(request.host)) {
      fault = malformed("a request needs one valid Host header");
    }
    if (codings) check_codings();
    if (authority) request.forwarded |= std::exchange(request.host, *authority) != *authority;
    request.keep_alive = keep_alive();
    if (upgrade() && names_websocket && request.takes_chunks) request.websocket = std::move(offer);
  }

  // Beast takes a coding that it doesn't know for no body at all.
  void check_codings() {
    const std::vector<std::string> names = absl::StrSplit(*codings, absl::ByAnyChar(", \t"), absl::SkipEmpty());
    if (!chunked() || !request.takes_chunks || !iequals(names.back(), "chunked")) {
      fault = malformed("Transfer-Encoding needs HTTP/1.1, and must end with chunked");
    } else if (names.size() > 1) {
      fault = {501, refused<Code::invalid_input, "transferCoding", "The only Transfer-Encoding is chunked.">()};
    }
  }

  size_t on_body_impl(BeastText body, error_code&) override {
    request.body.append(view_of(body));
    return body.size();
  }
  size_t on_chunk_body_impl(uint64_t, BeastText body, error_code& error) override { return on_body_impl(body, error); }

  void on_response_impl(int, BeastText, int, error_code&) override {}
  void on_body_init_impl(const boost::optional<uint64_t>&, error_code&) override {}
  void on_chunk_header_impl(uint64_t, BeastText, error_code&) override {}
  void on_finish_impl(error_code&) override {}
  // Current Boost requires this, and 1.74 has nothing for it to override.
  void on_trailer_field_impl(http::field, BeastText, BeastText, error_code&) {}

  HttpRequest request;
  std::optional<Fault> fault;
  std::optional<std::string> authority;  // of a target in absolute form
  std::optional<std::string> codings;
  HttpRequest::WebSocketOffer offer;
  size_t head_bytes = 0;
  int host_count = 0;
  bool names_websocket = false;
  bool expects = false;
};

HttpParser::HttpParser() : state_(std::make_unique<State>()) {}

HttpParser::~HttpParser() = default;

// Beast limits only the part of a head that it gets at once, and a chunk's header not at all.
size_t HttpParser::feed(std::string_view bytes) {
  State& state = *state_;
  const bool in_head = !state.is_header_done();
  const size_t room = in_head ? limits::header_bytes - state.head_bytes : limits::message_bytes;
  error_code error;
  const size_t used = state.put(boost::asio::buffer(bytes.data(), std::min(bytes.size(), room)), error);
  if (in_head) state.head_bytes += used;
  const bool overflows =
      error == http::error::header_limit || (error == http::error::need_more && bytes.size() >= room);
  if (overflows && !in_head) {
    state.fault = too_large(413, "A chunk's header or the trailers are", room);
  } else if (overflows && state.head_bytes == 0 && bytes.find('\n') >= room) {
    state.fault = too_large(414, "The URL is", limits::header_bytes);
  } else if (overflows) {
    state.fault = too_large(431, "The headers are", limits::header_bytes);
  } else if (error == http::error::body_limit) {
    state.fault = too_large(413, "The body is", limits::message_bytes);
  } else if (error && error != http::error::need_more) {
    state.fault = malformed(error.message());
  }
  return used;
}

const std::optional<HttpParser::Fault>& HttpParser::fault() const { return state_->fault; }

bool HttpParser::is_done() const { return state_->is_done(); }

bool HttpParser::take_expectation() { return state_->is_header_done() && std::exchange(state_->expects, false); }

HttpRequest HttpParser::take() {
  if (state_->fault) state_->request.keep_alive = false;
  return std::move(state_->request);
}

size_t empty_lines_in(std::string_view bytes) { return std::min(bytes.find_first_not_of("\r\n"), bytes.size()); }

std::string_view reason_phrase(int status) { return view_of(http::obsolete_reason(static_cast<http::status>(status))); }

}  // namespace plenum
