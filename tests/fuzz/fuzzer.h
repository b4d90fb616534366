// Each target defines `fuzz`. It must not crash, hang or trip a sanitizer, and it checks its own claims with `ensure`.
#pragma once

#include <string_view>

namespace plenum::fuzzing {

void fuzz(std::string_view input);

}  // namespace plenum::fuzzing
