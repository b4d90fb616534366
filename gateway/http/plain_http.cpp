#include "gateway/http/plain_http.h"

#include <filesystem>
#include <system_error>

#include "common/refusal.h"
#include "gateway/http/routes.h"

namespace plenum {
namespace {

constexpr std::string_view challenge_prefix = "/.well-known/acme-challenge/";
constexpr size_t most_challenge_bytes = 4096;

// RFC 8555, section 8.3. A token has only the letters of base64url, so it names a file in that one folder.
void serve_challenge(HttpSession& session, const std::string& folder) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const std::string& path = session.request().path;
  try {
    const bool is_token = path.find_first_not_of(letters, challenge_prefix.size()) == std::string::npos;
    if (is_token && std::filesystem::file_size(folder + path) <= most_challenge_bytes) {
      return session.respond(200, "application/octet-stream", read_file(folder + path));
    }
  } catch (const std::system_error&) {  // it is missing, or no file
  }
  session.refuse({},
                 refused<Code::not_found, "noChallenge", "acme-folder has no such challenge that Plenum can read.">());
}

}  // namespace

void serve_plain_http(HttpSession& session) {
  const HttpRequest& request = session.request();
  const Services& services = session.services();
  if (request.path == "/healthz" || request.path == "/readyz") return serve_http(session);
  if (!services.settings.acme_folder.empty() && request.path.starts_with(challenge_prefix)) {
    return serve_challenge(session, services.settings.acme_folder);
  }
  const std::string_view url = services.base_url;
  const std::string origin(url.substr(0, url.find('/', url.find("//") + 2)));
  // A program that followed a redirect would go on sending its keys in the clear, and never know.
  if ((request.method != "GET" && request.method != "HEAD") || !request.bearer.empty()) {
    return session.refuse(
        {}, refused<Code::forbidden, "httpsOnly", "This server takes requests only over HTTPS, at {url}.">(url));
  }
  session.add_header("Location", origin + request.target);
  session.respond(301, "", "");
}

}  // namespace plenum
