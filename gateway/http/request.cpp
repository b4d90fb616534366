#include "gateway/http/request.h"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

#include <algorithm>

#include "common/encoding.h"
#include "common/limits.h"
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
    request.path = percent_decoded(rest.substr(0, rest.find('?')), false);
    for (size_t start = rest.find('?'); start != std::string_view::npos; start = rest.find('&')) {
      rest.remove_prefix(start + 1);
      const std::string_view pair = rest.substr(0, rest.find('&'));
      const size_t equals = std::min(pair.find('='), pair.size());
      request.parameters.emplace_back(percent_decoded(pair.substr(0, equals), true),
                                      percent_decoded(pair.substr(std::min(equals + 1, pair.size())), true));
    }
  }

  void on_field_impl(http::field field, BeastText name, BeastText text, error_code&) override {
    const std::string_view value = view_of(text);
    if (field == http::field::host) request.host = value;
    if (field == http::field::origin) request.origin = value;
    if (field == http::field::accept_encoding) request.accept_encoding = value;
    if (field == http::field::expect) expects = true;
    if (field == http::field::forwarded || field == http::field::via) request.forwarded = true;
    if (field == http::field::authorization && iequals(text.substr(0, 7), "Bearer ")) {
      request.bearer = trim_spaces(value.substr(7));
    }
    if (iequals(name, "Idempotency-Key")) request.idempotency_key = value;
    if (iequals(name, "Last-Event-ID")) request.last_event_id = value;
    if (iequals(name.substr(0, 12), "X-Forwarded-") || iequals(name, "X-Real-IP")) request.forwarded = true;
    if (iequals(name, "X-Forwarded-For")) {
      request.forwarded_for.append(request.forwarded_for.empty() ? "" : ",").append(value);
    }
  }

  size_t on_body_impl(BeastText body, error_code&) override {
    request.body.append(view_of(body));
    return body.size();
  }
  size_t on_chunk_body_impl(uint64_t, BeastText body, error_code& error) override { return on_body_impl(body, error); }

  void on_response_impl(int, BeastText, int, error_code&) override {}
  void on_header_impl(error_code&) override {}
  void on_body_init_impl(const boost::optional<uint64_t>&, error_code&) override {}
  void on_chunk_header_impl(uint64_t, BeastText, error_code&) override {}
  void on_finish_impl(error_code&) override {}
  // Current Boost requires this, and 1.74 has nothing for it to override.
  void on_trailer_field_impl(http::field, BeastText, BeastText, error_code&) {}

  HttpRequest request;
  std::string head;
  bool expects = false;
};

std::string_view HttpRequest::parameter(std::string_view name) const {
  for (const auto& [key, value] : parameters) {
    if (key == name) return value;
  }
  return {};
}

HttpParser::HttpParser() : state_(std::make_unique<State>()) {}

HttpParser::~HttpParser() = default;

Result<size_t> HttpParser::feed(std::string_view bytes) {
  error_code error;
  const bool in_head = !state_->is_header_done();
  const size_t used = state_->put(boost::asio::buffer(bytes.data(), bytes.size()), error);
  if (in_head && (!state_->is_header_done() || state_->upgrade())) state_->head.append(bytes.substr(0, used));
  // Beast has no limit of its own on a chunk's header.
  if (error == http::error::header_limit || (error == http::error::need_more && bytes.size() > limits::message_bytes)) {
    return Error{Code::too_large,
                 "The headers are too large: at most " + std::to_string(limits::header_bytes) + " bytes."};
  }
  if (error == http::error::body_limit) {
    return Error{Code::too_large,
                 "The body is too large: at most " + std::to_string(limits::message_bytes) + " bytes."};
  }
  if (error && error != http::error::need_more) {
    return Error{Code::invalid_input, "Malformed HTTP: " + error.message() + '.'};
  }
  return used;
}

bool HttpParser::is_done() const { return state_->is_done(); }

bool HttpParser::take_expectation() { return state_->is_header_done() && std::exchange(state_->expects, false); }

HttpRequest HttpParser::take() {
  state_->request.keep_alive = state_->keep_alive();
  if (state_->upgrade()) state_->request.upgrade = std::move(state_->head);
  return std::move(state_->request);
}

std::string_view reason_phrase(int status) { return view_of(http::obsolete_reason(static_cast<http::status>(status))); }

}  // namespace plenum
