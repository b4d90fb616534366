// Brings a store into a state that this release can serve.
#pragma once

#include <string>

#include "storage/soundness/inspection.h"

namespace plenum {

// Copies the sound rows into a new store in today's format.
Findings copy_store(const std::string& from, const std::string& to, bool with_outbox);

// Call it before opening the store. It reads all of it. One that is damaged or in an earlier format is written anew,
// which a crash at any point leaves undone or done. The damaged items are set aside, and the damaged file is kept.
// Throws StoreLost if that is not enough, and for any damage to a replica, which must stay like the others.
void prepare_store(const std::string& data, bool is_replica, int64_t now_ms);

// One line for each thing that is damaged or has been set aside. It changes nothing.
std::vector<std::string> check_store(const std::string& data);

}  // namespace plenum
