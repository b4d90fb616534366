// Two gateways' Routers, Requests and Sequencers, validators with wrong clocks, storage on real LMDB and a tabulator
// behind each gateway, in one process. Only the sockets and the workers' ends of them are simulated.
// A crash destroys a stage with all that it holds in memory; it does not lose writes that LMDB has committed.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "bus/news.h"
#include "bus/socket.h"
#include "common/accounts.h"
#include "common/value.h"
#include "tests/simulation/network.h"
#include "tests/support/folder.h"

namespace plenum {
class Storage;
struct Delivery;
}  // namespace plenum

namespace plenum::simulation {

class Pipeline {
 public:
  static constexpr size_t gateway_count = 2;
  // A gateway that is down or dies gives a Timeout: the caller can't tell what became of the request.
  using Then = std::function<void(const Result<Value>& answer)>;

  // `committed` gets every diff once, in order.
  Pipeline(Network& network, std::function<void(const bus::Diff&)> committed);
  ~Pipeline();

  // `channel` is poll/put or poll/get.
  void publish(size_t gateway, const VoterId& voter, std::string_view channel, const Value& message, Then then);
  // Lets each stage work, and crashes some while the network is stormy.
  void step();

 private:
  struct Gateway;
  struct RunningTabulator;
  using Message = std::vector<std::string>;

  void start_gateway(size_t index);
  void start_tabulator(size_t index);
  void start_storage();
  void crash_something();
  void beat();
  // A route is the account's name and the number of the worker's run.
  std::string route_of(std::string_view account, size_t gateway) const;
  void to_gateway(size_t index, const std::string& account, const Message& message);
  bus::Sent to_worker(size_t gateway, std::string_view route, const Message& message);
  void validate(size_t gateway, const std::string& raw_batch);
  void commit();

  Network& network_;
  std::function<void(const bus::Diff&)> committed_;
  TemporaryFolder folder_;
  Secret secret_{digest_of("secret")};
  Signer validator_key_{digest_of("validator")};
  Signer tabulator_key_{digest_of("tabulator")};
  Accounts accounts_;

  // Each is null while it is down.
  std::array<std::shared_ptr<Gateway>, gateway_count> gateways_;
  std::array<std::shared_ptr<RunningTabulator>, gateway_count> tabulators_;
  std::unique_ptr<Storage> storage_;
  std::vector<Delivery> waiting_;
  int64_t heartbeat_ms_ = 0;
  bool validators_are_up_ = true;
  uint64_t storage_run_ = 0;
  uint64_t validator_run_ = 0;
  std::array<uint64_t, gateway_count> tabulator_runs_{};
};

}  // namespace plenum::simulation
