// `plenum rehearse`: learns whether one's own server will hold an audience.
#pragma once

namespace CLI {
class App;
}

namespace plenum {

// The command sets `status` to the exit status.
void add_rehearse_command(CLI::App& app, int& status);

}  // namespace plenum
