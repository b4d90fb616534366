#pragma once

#include "gateway/http/http_session.h"
#include "kinds/read.h"

namespace plenum {

// The session's current request, for a route that reads.
ExchangePointer open_exchange(HttpSession& session, const Kind* kind, std::string_view id, Value parameters);

}  // namespace plenum
