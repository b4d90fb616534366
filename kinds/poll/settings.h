// A poll's settings: reading them, their defaults, and which go together.
#pragma once

#include "kinds/write.h"

namespace plenum::poll {

// The settings that were given, each checked by itself.
Value read_settings(Input& input, bool creating);
// `given` on top of the fields `current`, with defaults, if the whole makes sense.
Result<Value> with_settings(const Value& current, const Value& given);
// What a copy or a later round takes: the policy, and none of the state.
Value settings_of(const Item& item);

}  // namespace plenum::poll
