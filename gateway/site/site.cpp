#include "gateway/site/site.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "common/json.h"
#include "gateway/pipeline/requests.h"
#include "gateway/site/embedded.h"
#include "gateway/site/pages.h"
#include "gateway/site/qr.h"
#include "kinds/home/codes.h"

namespace plenum {
namespace {

using namespace site;

// Pages are not compressed, and a new connection sends about 14 kB before it waits for a round trip.
constexpr size_t most_snapshot_bytes = 5000;
constexpr std::string_view qr_prefix = "/qr";
constexpr std::string_view own_origin_only =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'self'; "
    "form-action 'none'";

bool accepts(const std::string& accept_encoding, const char* coding) {
  for (const auto offer : absl::StrSplit(accept_encoding, ',')) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(offer, ';');
    if (!absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(parts.first), coding)) continue;
    double weight = 1;
    return !absl::SimpleAtod(parts.second.substr(parts.second.find('=') + 1), &weight) || weight > 0;
  }
  return false;
}

void serve_asset(HttpSession& session, const Asset& asset) {
  session.add_header("Cache-Control", "public, max-age=31536000, immutable");
  session.add_header("Vary", "Accept-Encoding");
  for (const auto& [coding, body] : {std::pair("br", asset.brotli), std::pair("gzip", asset.gzip)}) {
    if (body.empty() || !accepts(session.request().accept_encoding, coding)) continue;
    session.add_header("Content-Encoding", coding);
    return session.respond(200, asset.content_type, body);
  }
  session.respond(200, asset.content_type, asset.plain);
}

void serve_shell(HttpSession& session, int status, View item, std::string_view snapshots = {}) {
  const Page page = page_at(session.request().path).value_or(missing_page(session.request().path));
  const char* framing = page.may_be_framed() ? "" : "; frame-ancestors 'none'";
  session.add_header("Content-Security-Policy", std::string(own_origin_only) + framing);
  session.add_header("Referrer-Policy", "same-origin");
  session.add_header("Cache-Control", "no-cache");
  // Knowing an item's address is what admits one to it.
  if (session.request().path != "/") session.add_header("X-Robots-Tag", "noindex");
  session.respond(status, "text/html; charset=utf-8", shell_of(page, session.services().base_url, item, snapshots));
}

// A read for a page, whose answer is dropped if the client has gone. It has a stranger's rights whoever asks, so that a
// page holds nothing that is one person's.
void read_for_page(HttpSession& session, const Value& read, std::function<void(HttpSession&, View answer)> then) {
  Services& services = session.services();
  Caller stranger = session.caller;
  stranger.identity = {};
  services.requests.read_as(stranger, "", read,
                            [&services, handle = session.handle(), then = std::move(then)](View answer) {
                              if (auto* open = services.clients.find(handle))
                                then(*static_cast<HttpSession*>(open), answer);
                            });
}

// If its item can't be had, a page goes out without it and explains itself.
int status_after(View answer) {
  const Refusal refusal = bus::error_in(answer);
  const bool is_final = refusal && (refusal->code == Code::not_found || refusal->code == Code::rate_limited);
  return is_final ? http_status_of(refusal->code) : 200;
}

// Empty for a refusal, and for a node that is too large to go with a page.
std::string snapshot_in(View answer) {
  std::string json = bus::error_in(answer) ? "" : to_json(answer);
  if (json.size() > most_snapshot_bytes) json.clear();
  return json;
}

bool is_poll(View answer) { return answer["fields"]["type"].text() == "poll"; }

// Only a poll can be answered with no socket. The page holds its node, and that of a room that is showing it.
void serve_item_page(HttpSession& session, View answer) {
  const View item = answer["fields"];
  const std::string_view current = item["current"].text();
  const std::string snapshot = is_poll(answer) || !current.empty() ? snapshot_in(answer) : "";
  if (snapshot.empty() || current.empty()) return serve_shell(session, status_after(answer), item, snapshot);
  session.may_hold(snapshot.size() + bytes_as_value(item));
  read_for_page(session, Value::object({{"node", current}}),
                [snapshot, fields = Value(item)](HttpSession& open, View shown) {
                  const std::string second = is_poll(shown) ? snapshot_in(shown) : "";
                  serve_shell(open, 200, Packed(fields), second.empty() ? "" : snapshot + ',' + second);
                });
}

void serve_shared_page(HttpSession& session, const Page& page) {
  if (page.code.empty()) return read_for_page(session, Value::object({{"node", page.item}}), serve_item_page);
  read_for_page(session, home::code_lookup(session.services().secret, page.code),
                [](HttpSession& open, View found) { serve_shell(open, status_after(found), found); });
}

bool serve_qr_code(HttpSession& session, std::string_view page_path) {
  if (!page_at(page_path)) return false;
  session.respond(200, "image/svg+xml", qr_svg(session.services().base_url + std::string(page_path.substr(1))));
  return true;
}

}  // namespace

bool serve_site(HttpSession& session) {
  const std::string_view path = session.request().path;
  if (path.starts_with(qr_prefix) && serve_qr_code(session, path.substr(qr_prefix.size()))) return true;
  const auto assets = embedded_assets();
  const auto asset = std::find_if(assets.begin(), assets.end(), [&](const Asset& each) { return each.path == path; });
  const auto page = page_at(path);
  if (asset != assets.end()) {
    serve_asset(session, *asset);
  } else if (page && page->is_shared()) {
    serve_shared_page(session, *page);
  } else if (page) {
    serve_shell(session, 200, {});
  }
  return page || asset != assets.end();
}

bool serve_stray_link(HttpSession& session) {
  const HttpRequest& request = session.request();
  const bool is_for_programs = request.path.starts_with("/api/") || request.path.starts_with("/assets/");
  if (is_for_programs || (request.method != "GET" && request.method != "HEAD")) return false;
  if (const std::string link = mended_link(request.path); link.empty()) {
    serve_shell(session, 404, {});
  } else {
    session.add_header("Location", link);
    session.respond(302, "", "");
  }
  return true;
}

}  // namespace plenum
