// Copying an instance, and serving the copy.
#pragma once

#include <string>

namespace plenum {

// Copies the keys, the accounts and one consistent state of the store, whether or not the instance is running.
// `destination` must be new or empty. Throws, as on damage, and then leaves nothing of the copy.
void write_backup(const std::string& data, const std::string& destination);

// Call it before opening the store. The first time that a backup is served, it forgets its history, and a replica's
// stops being a replica.
void finish_restore(const std::string& data, int64_t now_ms);
// For a replica, which goes on with the original's history under the same numbers.
void skip_restore(const std::string& data);

}  // namespace plenum
