// What a host does with a room: open it, add items, move on, run an item again and copy it all.
#pragma once

#include "kinds/write.h"

namespace plenum::room {

Refusal apply_opening(Write& write);
// Adds "joinUrl" to an answer that has a "code".
void finish_opening(Finishing& finishing);

Refusal validate_change(Validation& validation);
Refusal apply_change(Write& write);

Refusal validate_item(Validation& validation);
Refusal apply_item(Write& write);

Refusal validate_round(Validation& validation);
Refusal apply_round(Write& write);

Refusal validate_copy(Validation& validation);
Refusal apply_copy(Write& write);
void finish_copy(Finishing& finishing);

}  // namespace plenum::room
