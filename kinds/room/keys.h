// A room's keys. Storage knows only which serials are valid; a gateway derives each key as it answers.
#pragma once

#include "kinds/write.h"

namespace plenum::room {

Refusal validate_issue(Validation& validation);
Refusal apply_issue(Write& write);
void finish_issue(Finishing& finishing);

Refusal validate_revocation(Validation& validation);
Refusal apply_revocation(Write& write);

}  // namespace plenum::room
