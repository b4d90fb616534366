#pragma once

#include "common/value.h"
#include "gateway/services.h"

namespace plenum {

// The answer to an admin's #status: this gateway, and the workers as it sees them.
Value gateway_status(const Services& services);

}  // namespace plenum
