// A poll's settings: their declarations, their defaults, and which go together.
#pragma once

#include "kinds/header.h"
#include "kinds/schema/shape.h"

namespace plenum::poll {

// Of a poll's own node, with those of every form.
const Fields& fields();
// `given` on top of the fields `current`, with defaults, if the whole makes sense.
Result<Value> with_settings(const Header& header, const Value& current, const Value& given);

}  // namespace plenum::poll
