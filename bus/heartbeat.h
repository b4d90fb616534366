// A worker's heartbeat and the gateway's answer. They are objects, since outside workers use them too.
#pragma once

#include "bus/message.h"
#include "common/metrics.h"
#include "kinds/identity.h"

namespace plenum::bus {

struct Heartbeat {
  static constexpr std::array keys{"follows", "seq", "full", "gateways", "process", "metrics"};

  bool follows = false;               // a tabulator or an indexer wants this gateway's news,
  std::optional<Seq> seq;             // and has got this far
  bool is_full = false;               // storage has reached the operator's limit
  std::vector<std::string> gateways;  // where those of the worker's machine listen
  uint64_t process = 0;               // tells workers apart
  std::vector<metrics::Sample> metrics;

  static auto members(auto& self) {
    return std::tie(self.follows, self.seq, self.is_full, self.gateways, self.process, self.metrics);
  }
};

struct Hello {
  static constexpr std::array keys{"session", "gateways", "spare", "seq"};

  uint64_t session = 0;               // the gateway's number for this connection
  std::vector<std::string> gateways;  // where all that it knows of listen
  bool is_spare = false;              // it follows another replica of storage, and wants no news from this one
  Seq seq = 0;                        // the newest diff that it has seen

  static auto members(auto& self) { return std::tie(self.session, self.gateways, self.is_spare, self.seq); }
};

}  // namespace plenum::bus
