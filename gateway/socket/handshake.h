// The opening handshake of a WebSocket (RFC 6455, section 4.2).
#pragma once

#include "gateway/http/http_session.h"

namespace plenum::websocket {

// Answers the session's request. False if that was a refusal, and the connection still speaks HTTP.
bool accept(HttpSession& session);

}  // namespace plenum::websocket
