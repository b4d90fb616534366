// What an operator can set. cli/options.cpp declares each one, with its help.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/stages.h"

namespace plenum {

// So many at once, and as many again over each period. A count of 0 means no limit.
struct Rate {
  int64_t count = 0;
  int64_t period_seconds = 60;
};

struct Settings {
  std::string data;
  std::string listen = "127.0.0.1:8080";
  std::string public_url;
  std::string tls_cert;  // with these two, `listen` speaks TLS
  std::string tls_key;
  std::string http_listen;  // redirects to that, and answers ACME challenges
  std::string acme_folder;
  std::vector<std::string> trusted_proxies{"127.0.0.0/8", "::1"};
  int gateways = 1;       // on this machine
  int gateway_index = 0;  // which of them this process is
  std::vector<std::string> bus_listen;
  std::vector<std::string> bus_connect;
  std::vector<std::string> stages{stage_names.begin(), stage_names.end()};  // that `up` runs
  std::vector<std::string> nats;                                            // with none, storage is not replicated
  std::string nats_ca;
  int64_t nats_retention_bytes = 1024LL * 1024 * 1024;
  bool nats_test_cluster = false;
  int64_t diff_log_bytes = 64LL * 1024 * 1024;
  int64_t diff_log_seconds = 24 * 60 * 60;
  bool rebuild = false;

  bool trust_loopback = true;  // while there is no public URL
  bool anyone_creates = true;  // otherwise only accounts do
  int64_t storage_bytes = 0;   // 0 means no limit, here and below
  int64_t retention_seconds = 0;
  int64_t connections = 0;  // for each gateway, as are the limits below
  int64_t address_connections = 10'000;
  Rate address_voters{5000};
  Rate address_writes{60'000};
  Rate address_relays{200'000};
  Rate address_items{300, 600};
  Rate address_guesses{1000, 600};
  Rate voter_writes{1200};
};

}  // namespace plenum
