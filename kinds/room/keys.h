// A room's keys. Storage knows only which serials are valid; a gateway derives each key as it answers.
#pragma once

#include "kinds/write.h"

namespace plenum::room {

WriteRoute key_route();
WriteRoute revocation_route();

}  // namespace plenum::room
