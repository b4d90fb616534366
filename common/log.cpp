#include "common/log.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "common/json.h"

namespace plenum::log {
namespace {

// Values are written as JSON, so that no text can start a line of its own.
void write(spdlog::level::level_enum level, std::string_view event, Fields fields) {
  std::string line = "event=" + to_json(Value(event));
  for (const auto& field : fields) line += ' ' + field.key + '=' + to_json(field.value);
  spdlog::default_logger_raw()->log(level, spdlog::string_view_t(line));
}

}  // namespace

void start(std::string_view stage) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt(std::string(stage)));
  spdlog::set_pattern("time=%Y-%m-%dT%H:%M:%S.%eZ level=%l stage=%n %v", spdlog::pattern_time_type::utc);
}

void info(std::string_view event, Fields fields) { write(spdlog::level::info, event, fields); }
void warn(std::string_view event, Fields fields) { write(spdlog::level::warn, event, fields); }
void error(std::string_view event, Fields fields) { write(spdlog::level::err, event, fields); }

}  // namespace plenum::log
