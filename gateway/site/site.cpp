#include "gateway/site/site.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "gateway/pipeline/requests.h"
#include "gateway/site/embedded.h"
#include "gateway/site/pages.h"
#include "gateway/site/qr.h"
#include "kinds/home/codes.h"

namespace plenum {
namespace {

using namespace site;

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

void serve_shell(HttpSession& session, int status, View item) {
  const Page page = page_at(session.request().path).value_or(missing_page(session.request().path));
  const char* framing = page.may_be_framed() ? "" : "; frame-ancestors 'none'";
  session.add_header("Content-Security-Policy", std::string(own_origin_only) + framing);
  session.add_header("Referrer-Policy", "same-origin");
  session.add_header("Cache-Control", "no-cache");
  // Knowing an item's address is what admits one to it.
  if (session.request().path != "/") session.add_header("X-Robots-Tag", "noindex");
  session.respond(status, "text/html; charset=utf-8", shell_of(page, session.services().base_url, item));
}

// The title is read with the caller's rights. If it can't be had, the page goes out without it and explains itself.
void serve_shared_page(HttpSession& session, const Page& page) {
  Services& services = session.services();
  const bool by_code = !page.code.empty();
  const auto then = [&services, by_code, handle = session.handle()](View answer) {
    const Refusal refusal = bus::error_in(answer);
    const bool is_final = refusal && (refusal->code == Code::not_found || refusal->code == Code::rate_limited);
    if (auto* open = static_cast<HttpSession*>(services.clients.find(handle))) {
      serve_shell(*open, is_final ? http_status_of(refusal->code) : 200, by_code ? answer : answer["fields"]);
    }
  };
  const Value read = by_code ? home::code_lookup(services.secret, page.code) : Value::object({{"node", page.item}});
  services.requests.read_as(session.caller, "", read, then);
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
