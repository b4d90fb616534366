// The version of a data folder's layout, which its file `format` states.
#pragma once

#include <cstdint>
#include <string>

namespace plenum {

// Rises when stored data changes its shape.
constexpr int64_t data_format = 2;

// Throws if the folder states a later format, or is a backup that was cut short. It changes nothing.
void check_format(const std::string& data);
// Throws unless the folder holds an instance that this release can read.
void require_instance(const std::string& data);
void write_format(const std::string& data);
// Once the store has today's format.
void upgrade_format(const std::string& data);
// Until `write_format`, nothing will serve the folder.
void mark_unfinished(const std::string& data);

}  // namespace plenum
