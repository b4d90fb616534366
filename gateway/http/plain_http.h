// Plain HTTP on a site that has TLS: it answers ACME's challenges, and sends everyone else on.
#pragma once

#include "gateway/http/http_session.h"

namespace plenum {

void serve_plain_http(HttpSession& session);

}  // namespace plenum
