#pragma once

#include "gateway/http/http_session.h"

namespace plenum {

// An OpenAPI 3.1 description, made from the tables that route the requests.
std::string describe_api(std::string_view base_url);
void serve_openapi(HttpSession& session, std::string_view id);

}  // namespace plenum
