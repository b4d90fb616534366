#pragma once

#include "gateway/pipeline/peers.h"
#include "gateway/services.h"

namespace plenum {

// A worker's session on the bus. It gets arrays of packets, and may send one packet or an array.
std::unique_ptr<PeerSession> open_bus_session(Peer& peer, Services& services);

}  // namespace plenum
