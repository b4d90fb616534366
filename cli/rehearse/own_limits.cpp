#include "cli/rehearse/own_limits.h"

#include <absl/strings/str_cat.h>

#include <fstream>

#include "common/file_limit.h"

namespace plenum::rehearse {
namespace {

constexpr size_t connections_per_phone = 2;
constexpr size_t spare_connections = 32;

Failure check(const char* reason, const char* what, size_t needed, size_t allowed) {
  if (needed <= allowed) return {};
  return Fault{reason,
               absl::StrCat("So many phones need ", needed, " ", what, ", and this machine allows ", allowed, ".")};
}

}  // namespace

Failure make_room_for(size_t people) {
  const size_t needed = people * connections_per_phone + spare_connections;
  if (Failure failure = check("ownFiles", "open files", needed, raise_file_limit())) return failure;

  size_t first = 0;
  size_t last = 0;
  if (!(std::ifstream("/proc/sys/net/ipv4/ip_local_port_range") >> first >> last)) return {};
  return check("ownPorts", "ports", needed, last - first + 1);
}

}  // namespace plenum::rehearse
