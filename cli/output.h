// What operator commands print: readable on a terminal, and JSON in a pipe.
#pragma once

#include <string>
#include <vector>

#include "common/value.h"

namespace plenum {

bool output_is_terminal();
// One line of JSON, or on a terminal indented lines of "key: value".
void print_value(const Value& value);
// An array of objects with the same keys: as one line of JSON, or on a terminal in columns.
void print_table(const Value& rows);

}  // namespace plenum
