// What an operator can set. cli/options.cpp declares each one, with its help.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace plenum {

struct Settings {
  std::string data;
  std::string listen = "127.0.0.1:8080";
  std::string public_url;
  std::vector<std::string> trusted_proxies{"127.0.0.0/8", "::1"};
  int gateways = 1;       // on this machine
  int gateway_index = 0;  // which of them this process is
  std::vector<std::string> bus_listen;
  std::vector<std::string> bus_connect;
  int64_t diff_log_bytes = 64LL * 1024 * 1024;
  int64_t diff_log_seconds = 24 * 60 * 60;
  bool rebuild = false;
};

}  // namespace plenum
