// Two gateways' Requests and Sequencers, validators with wrong clocks, storage on real LMDB and a tabulator behind
// each gateway, in one process. Only what stands between them is simulated: the sockets, and the Router's forwarding.
// A crash destroys a stage with all that it holds in memory; it does not lose writes that LMDB has committed.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "bus/news.h"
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

  void start_gateway(size_t index);
  void start_tabulator(size_t index);
  void start_storage();
  void crash_something();
  bool to_validator(size_t gateway, std::string_view raw_batch);
  void commit();
  void take_commit(size_t index, const std::string& packed_news, const std::string& answers);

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
  int64_t validators_down_until_ms_ = 0;
};

}  // namespace plenum::simulation
