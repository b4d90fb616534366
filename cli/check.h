#pragma once

#include <string>

namespace plenum {

// `plenum check`. Returns the exit status.
int run_check(const std::string& data);

}  // namespace plenum
