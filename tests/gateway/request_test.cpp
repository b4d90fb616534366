#include "gateway/http/request.h"

#include "common/limits.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

struct Parsed {
  int status = 0;  // of a fault, or 200, or 0 while it waits for more
  HttpRequest request;
};

// Feeds a parser as a connection does, `step` bytes at a time.
Parsed parse(std::string_view bytes, size_t step = SIZE_MAX) {
  HttpParser parser;
  std::string unread;
  while (!bytes.empty()) {
    unread += bytes.substr(0, step);
    bytes.remove_prefix(std::min(step, bytes.size()));
    for (size_t used = 1; used > 0 && !unread.empty(); unread.erase(0, used)) {
      used = parser.feed(unread);
      if (const auto& fault = parser.fault()) return {fault->status, parser.take()};
      if (parser.is_done()) return {200, parser.take()};
    }
  }
  return {};
}

std::string get(const std::string& target, const std::string& fields = "Host: a\r\n") {
  return "GET " + target + " HTTP/1.1\r\n" + fields + "\r\n";
}

std::string chunked(const std::string& fields, const std::string& trailers = "") {
  return "POST / HTTP/1.1\r\nHost: a\r\n" + fields + "\r\n2\r\n{}\r\n0\r\n" + trailers + "\r\n";
}

TEST_CASE("a request is taken or refused as RFC 9112 says, however it is cut up") {
  const std::string coding = "Transfer-Encoding: ";
  const std::string long_text(limits::header_bytes, 'x');
  std::string many_fields = "Host: a\r\n";
  while (many_fields.size() < limits::header_bytes) many_fields += "Via: 1.1 proxy\r\n";
  const std::vector<std::pair<std::string, int>> rows{
      {get("/"), 200},
      {"GET / HTTP/1.0\r\n\r\n", 200},
      {get("/", ""), 400},
      {get("/", "Host: a\r\nHost: a\r\n"), 400},
      {get("/", "Host:\r\n"), 200},
      {get("/", "Host: [::1]:8080\r\n"), 200},
      {get("/", "Host: [::1\r\n"), 400},
      {get("/", "Host: a b\r\n"), 400},
      {get("/", "Host: a/b\r\n"), 400},
      {get("/", "Host: a:b\r\n"), 400},
      {get("/", "Host : a\r\n"), 400},
      {get("HTTP://a/b"), 200},
      {get("http://user@a/b"), 400},
      {get("http:///b"), 400},
      {get("ftp://a/b"), 400},
      {get("a/b"), 400},
      {get("*"), 400},
      {"OPTIONS * HTTP/1.1\r\nHost: a\r\n\r\n", 200},
      {chunked(coding + "Chunked\r\n"), 200},
      {chunked(coding + "gzip\r\n"), 400},
      {chunked(coding + "\r\n"), 400},
      {chunked(coding + "chunked, gzip\r\n"), 400},
      {chunked(coding + "chunked, chunked\r\n"), 400},
      {chunked(coding + "chunked;x\r\n"), 400},
      {chunked(coding + "gzip, chunked\r\n"), 501},
      {chunked(coding + "gzip\r\n" + coding + "chunked\r\n"), 501},
      {chunked(coding + "identity\r\nContent-Length: 2\r\n"), 400},
      {chunked(coding + "chunked\r\nContent-Length: 2\r\n"), 400},
      {chunked("Content-Length: 2\r\n" + coding + "chunked\r\n"), 400},
      {chunked("Content-Length: 2\r\nContent-Length: 3\r\n"), 400},
      {"POST / HTTP/1.0\r\n" + coding + "chunked\r\n\r\n0\r\n\r\n", 400},
      {chunked("Content-Length: " + std::to_string(limits::message_bytes + 1) + "\r\n"), 413},
      {get('/' + long_text), 414},
      {get("/", "Host: a\r\nCookie: " + long_text + "\r\n"), 431},
      {get("/", many_fields), 431},
      {get("/", "Host: a\r\nCookie: " + long_text.substr(100) + "\r\n"), 200},
  };
  for (const auto& [bytes, status] : rows) {
    for (const size_t step : {SIZE_MAX, size_t{1}, size_t{5}, size_t{16}}) {
      INFO(bytes.substr(0, 120) << " in steps of " << step);
      const Parsed parsed = parse(bytes, step);
      CHECK(parsed.status == status);
      if (status != 200) CHECK(!parsed.request.keep_alive);
    }
  }
}

TEST_CASE("trailers change nothing about a request") {
  const Parsed parsed = parse(chunked("Transfer-Encoding: chunked\r\nX-Forwarded-For: 192.0.2.1\r\n",
                                      "X-Forwarded-For: 192.0.2.2\r\nAuthorization: Bearer x\r\nHost: b\r\n"
                                      "Idempotency-Key: k\r\nConnection: close, upgrade\r\nUpgrade: websocket\r\n"));
  const HttpRequest& request = parsed.request;
  CHECK(parsed.status == 200);
  CHECK(request.body == "{}");
  CHECK(request.forwarded_for == "192.0.2.1");
  CHECK(request.host == "a");
  CHECK((request.bearer.empty() && !request.idempotency_key && request.keep_alive && !request.websocket));
}

TEST_CASE("a target in absolute form names the host, and shows a proxy if the header names another") {
  const HttpRequest same = parse(get("http://a?node=%70")).request;
  CHECK((same.path == "/" && same.parameters.at(0).second == "p" && same.host == "a" && !same.forwarded));
  const HttpRequest other = parse(get("https://localhost:1/metrics")).request;
  CHECK((other.path == "/metrics" && other.host == "localhost:1" && other.forwarded));
}

}  // namespace
}  // namespace plenum
