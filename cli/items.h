// `plenum item`: the operator's view of all polls, boards, canvases and rooms. Failures throw.
#pragma once

#include <string>

#include "common/settings.h"

namespace plenum {

// These two read the store, so the server may be running or stopped.
void list_items(const Settings& settings);
void print_host_link(const Settings& settings, const std::string& id);
// Asks the running server, as the account "admin".
// With no nickname, `id` is a post's.
void erase_text(const Settings& settings, const std::string& id, const std::string& nickname);
void delete_item(const Settings& settings, const std::string& id);

}  // namespace plenum
