// Where each HTTP request goes: to one of the gateway's own routes, to a kind's, or to the site.
#pragma once

#include <span>

#include "gateway/http/http_session.h"
#include "kinds/schema/shape.h"

namespace plenum {

struct OwnRoute {
  std::string_view method;
  std::string_view pattern;  // a last ":id" may hold slashes
  std::string_view summary;
  void (*serve)(HttpSession& session, std::string_view id);
  Shape answer;
  Shape parameters = {};
};

std::span<const OwnRoute> own_routes();
void serve_http(HttpSession& session);

}  // namespace plenum
