// Settings' values as people write them. Each gives nothing for a text that it can't read, or a value out of range.
#pragma once

#include <optional>
#include <string_view>

#include "common/settings.h"

namespace plenum {

// In bytes: "4096", "500MB", "10 GiB". Both KB and KiB are 1,024 bytes.
std::optional<int64_t> parse_size(std::string_view text);
// In seconds: "45s", "10m", "12h", "90d". "off" is 0.
std::optional<int64_t> parse_duration(std::string_view text);
// "300/10m", "20/s" or "off".
std::optional<Rate> parse_rate(std::string_view text);
// "true", "yes", "on" or "1", and their opposites. Like "off" above, in any case.
std::optional<bool> parse_switch(std::string_view text);

}  // namespace plenum
