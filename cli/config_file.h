// The config file: lines of `name = value`, where each name is a flag's without its dashes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/error.h"

namespace plenum {

struct ConfigLine {
  size_t number;
  std::string name;
  std::string value;
};

// Takes a byte-order mark, any line ends, blank lines, stray spaces, comments after "#", and quotes around a value.
// A refusal's message starts with the line's number.
Result<std::vector<ConfigLine>> parse_config(std::string_view text);

}  // namespace plenum
