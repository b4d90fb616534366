#pragma once

#include "gateway/http/http_session.h"

namespace plenum {

// Answers the session's request, and from then on speaks SocketCluster, v2 or v1, over a WebSocket.
void upgrade_to_socket(HttpSession& session);

}  // namespace plenum
