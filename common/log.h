// One line of key=value pairs an event, on standard error. Never log a token, a key or a ballot.
#pragma once

#include <initializer_list>
#include <string_view>

#include "common/value.h"

namespace plenum::log {

using Fields = std::initializer_list<Value::Member>;

void start(std::string_view stage);
void info(std::string_view event, Fields fields = {});
void warn(std::string_view event, Fields fields = {});
void error(std::string_view event, Fields fields = {});

}  // namespace plenum::log
