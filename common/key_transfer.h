// Giving another machine what it needs to run stages of the same instance.
#pragma once

#include <string>
#include <string_view>

namespace plenum {

// JSON that holds the secret, the stages' private keys, and every account's public key and grants.
std::string export_keys(const std::string& data);
// Makes the folder's accounts those of `exported`. Throws, and changes nothing, if the folder is another instance's.
void import_keys(const std::string& data, std::string_view exported);
// Whether the folder began with `import_keys`, and so with none of the instance's data.
bool has_imported_keys(const std::string& data);

}  // namespace plenum
