// Writing JSON, and reading it into a Value. Bytes are written as base64url.
#pragma once

#include <string>
#include <string_view>

#include "common/buffer.h"
#include "common/value.h"

namespace plenum {

void write_json(Buffer& out, const Value& value);
void write_json(Buffer& out, View value);
void write_decimal(Buffer& out, int64_t integer);
std::string to_json(const Value& value);
std::string to_json(View value);
Result<Value> from_json(std::string_view text);

}  // namespace plenum
