#include "common/format.h"

#include <stdexcept>

#include "common/encoding.h"
#include "common/error.h"
#include "common/files.h"
#include "common/text.h"

namespace plenum {
namespace {

constexpr std::string_view unfinished = "unfinished";

std::string format_path(const std::string& data) { return data + "/format"; }

}  // namespace

void check_format(const std::string& data) {
  const std::string path = format_path(data);
  if (!path_exists(path)) return;
  const std::string stated(trim_spaces(read_file(path)));
  if (stated == unfinished) throw std::runtime_error(data + " is a backup that was cut short. Use another.");
  if (const auto format = from_decimal(stated); format < 1 || format > data_format) {
    throw std::runtime_error(path + " states format " + in_quotes(stated) + ", and this release reads format " +
                             std::to_string(data_format) + ". Nothing was changed. Use the release that wrote it.");
  }
}

void require_instance(const std::string& data) {
  check_format(data);
  if (!path_exists(data + "/keys/secret")) {
    throw std::runtime_error(data +
                             " is not a Plenum data folder: name one with --data or --config, or run plenum up first");
  }
}

void write_format(const std::string& data) {
  write_private_file(format_path(data), std::to_string(data_format) + '\n');
}

void upgrade_format(const std::string& data) {
  if (from_decimal(trim_spaces(read_file(format_path(data)))) != data_format) write_format(data);
}

void mark_unfinished(const std::string& data) { write_private_file(format_path(data), unfinished); }

}  // namespace plenum
