#include "gateway/socket/status.h"

#include "gateway/net/connection.h"
#include "gateway/pipeline/router.h"
#include "gateway/socket/session.h"

namespace plenum {
namespace {

// `seq` is how far the foremost had got at its last heartbeat.
Value status_of_stage(Router& router, std::string_view stage) {
  int processes = 0;
  std::optional<Seq> seq;
  for (const Peer& peer : router.peers().all()) {
    if (peer.name() != stage || peer.gone) continue;
    ++processes;
    seq = std::max(seq, stage == "storage" ? router.seq() : peer.status.seq);
  }
  return Value::object({{"processes", processes}, {"seq", seq ? Value(*seq) : Value()}});
}

}  // namespace

Value gateway_status(const Services& services) {
  size_t sockets = 0;
  services.clients.for_each([&](Client& client) {
    if (dynamic_cast<Session*>(&client) != nullptr && dynamic_cast<Protocol*>(&client) != nullptr) ++sockets;
  });
  Value workers = Value::object();
  for (const std::string_view stage : worker_names) {
    workers.add(stage, status_of_stage(services.router, stage));
  }
  return Value::object({{"gateway", services.settings.gateway_index},
                        {"gateways", services.settings.gateways},
                        {"seq", services.router.seq()},
                        {"sockets", sockets},
                        {"unansweredWrites", services.requests.lane(bus::Lane::writes).unanswered()},
                        {"workers", workers}});
}

}  // namespace plenum
