// A socket's message that is not JSON as a whole, taken apart so that one bad packet costs no other its answer.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace plenum {

// The text of each item of an array, or else the whole message.
std::vector<std::string_view> packets_in(std::string_view message);
// The packet's own `cid`, whatever is wrong with its other members.
std::optional<int64_t> call_in(std::string_view packet);

}  // namespace plenum
