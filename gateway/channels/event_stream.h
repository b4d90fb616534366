#pragma once

#include "gateway/http/http_session.h"
#include "kinds/schema/shape.h"

namespace plenum {

// GET /api/watch: the messages of some nodes, as server-sent events.
void serve_watch(HttpSession& session, std::string_view id);
// An EventSource stops for good at any status but 200. So for a refusal that will pass, it gets a stream that only
// says when to come back. False, with nothing sent, for any other request or refusal.
bool postpone_watch(HttpSession& session, const Error& error);
const Shape& watch_parameters();

}  // namespace plenum
