#pragma once

#include <string>

#include "common/files.h"
#include "gateway/caller.h"

namespace plenum {

// On HOST:PORT, which other processes may share. Throws std::system_error if the port is taken.
Descriptor listen_on(const std::string& where, bool is_shared);
// No descriptor if nobody waits, or errno says why.
Descriptor accept_on(const Descriptor& listener, IpAddress& peer);

}  // namespace plenum
