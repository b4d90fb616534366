#pragma once

#include "gateway/http/http_session.h"

namespace plenum {

// GET /api/watch: the messages of some nodes, as server-sent events.
void serve_watch(HttpSession& session, std::string_view id);

}  // namespace plenum
