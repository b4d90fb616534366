#pragma once

#include <cstddef>

namespace plenum {

// Lets this process open as many files as it may. Returns how many that is.
size_t raise_file_limit();

}  // namespace plenum
