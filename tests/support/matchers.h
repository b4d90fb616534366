// Matchers whose names differ between Catch2's major versions.
#pragma once

#include <string>

#include "tests/support/catch.h"

namespace plenum {

inline auto has_text(const std::string& part) {
#if CATCH_VERSION_MAJOR >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

}  // namespace plenum
