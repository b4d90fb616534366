// Finds a data file that has been cut short, which LMDB would otherwise meet as a crash on some later read.
#pragma once

#include <string>

struct MDB_env;

namespace plenum {

// Call it before any transaction. It reads no more than the list of free pages.
bool is_truncated(MDB_env* environment, const std::string& file);

}  // namespace plenum
