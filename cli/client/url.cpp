#include "cli/client/url.h"

#include <stdexcept>

#include "common/encoding.h"
#include "common/error.h"
#include "gateway/net/address.h"

namespace plenum {

ServerUrl ServerUrl::parse(std::string_view text) {
  const auto unreadable = [text] {
    return std::runtime_error(in_quotes(text) + " is not a URL like https://example.org/live/");
  };
  ServerUrl url{.is_secure = text.starts_with("https://")};
  if (!url.is_secure && !text.starts_with("http://")) throw unreadable();
  if (text.find_first_of(" \t\r\n?#") != std::string_view::npos) throw unreadable();
  text.remove_prefix(text.find("//") + 2);
  url.authority = text.substr(0, text.find('/'));
  url.prefix = text.substr(url.authority.size());
  while (url.prefix.ends_with('/')) url.prefix.pop_back();
  url.host = host_of(url.authority);
  const size_t host_size = url.host.size() + (url.authority.starts_with('[') ? 2 : 0);
  url.port = url.is_secure ? "443" : "80";
  if (host_size < url.authority.size()) url.port = url.authority.substr(host_size + 1);
  const int64_t port = from_decimal(url.port).value_or(0);
  if (url.host.empty() || port < 1 || port > UINT16_MAX) throw unreadable();
  return url;
}

}  // namespace plenum
