#include "tests/simulation/pipeline.h"

#include "common/encoding.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "gateway/pipeline/router.h"
#include "storage/storage.h"
#include "tabulator/tabulator.h"
#include "tests/support/connection.h"
#include "validator/validator.h"

namespace plenum::simulation {
namespace {

constexpr int64_t steps_between_crashes = 400;
constexpr int64_t validator_skew_ms = 1500;

// A tabulator's calls. Its answers wait for `flush`, as they do on the real bus.
class CallSession final : public PeerSession {
 public:
  CallSession(Peer& peer, Clients& clients, Requests& requests)
      : peer_(peer), requests_(requests), connection_(clients) {
    connection_.caller.identity = peer.identity;
  }

  void receive(std::string_view packets) override {
    Document document;
    for (const View packet : document.unpack(packets).items()) {
      const auto then = [this, number = packet["cid"].integer()](const Result<Value>& answer) {
        answers_.push(Value::object({{"rid", number}})
                          .add(answer ? "data" : "error", answer ? *answer : to_value(answer.error())));
      };
      connection_.publish(requests_, packet["data"]["channel"].text(), packet["data"]["data"], then);
    }
  }
  void flush() override {
    if (answers_.size() > 0) peer_.send({to_msgpack(std::exchange(answers_, {}))});
  }

 private:
  Peer& peer_;
  Requests& requests_;
  TestConnection connection_;
  Value answers_;
};

// A message for one run of a process, which no later run gets.
template <typename Process, typename Take>
Network::Arrival only_for(const std::shared_ptr<Process>& process, Take take) {
  return [weak = std::weak_ptr(process), take] {
    if (const auto alive = weak.lock()) take(*alive);
  };
}

}  // namespace

struct Pipeline::Gateway final : Transport {
  Gateway(Pipeline& whole, size_t number)
      : pipeline(whole),
        index(number),
        requests(
            clients, whole.secret_, "/",
            {[this](std::string_view batch) { return router.to_validator(batch); },
             [this](uint64_t settled_below, std::string_view batch) { return router.to_storage(settled_below, batch); },
             [](auto&&...) {}, clock()}),
        router(
            requests, {clock(), clock()},
            {.news = [](const bus::News&, bool) {},
             .open_session = [this](Peer& peer) { return std::make_unique<CallSession>(peer, clients, requests); }}) {}

  bus::Sent send(std::initializer_list<std::string_view> frames, std::string_view route) override {
    return pipeline.to_worker(index, route, Message(frames.begin(), frames.end()));
  }
  bool is_local() const override { return true; }
  std::function<int64_t()> clock() const {
    return [&network = pipeline.network_] { return network.now_ms(); };
  }

  Pipeline& pipeline;
  size_t index;
  Clients clients;
  Requests requests;
  Router router;
  TestConnection voters{clients};
};

struct Pipeline::RunningTabulator {
  void receive(const Message& message) {
    if (message.size() == 1) return tabulator->take_packets(message[0]);
    if (message[0] == bus::tag::commit) return tabulator->take_news(message[1]);
    const uint64_t named = bus::read<bus::Hello>(Document().unpack(message[1])).session;
    if (std::exchange(session, named) != named) tabulator->restart();
  }

  std::optional<Tabulator> tabulator;
  uint64_t session = 0;
  Network::OrderedLink from_gateway;
};

Pipeline::Pipeline(Network& network, std::function<void(const bus::Diff&)> committed)
    : network_(network), committed_(std::move(committed)) {
  for (const char* name : {"validator", "storage"}) accounts_[name] = std::make_shared<Account>(Account{.name = name});
  accounts_["tabulator"] = std::make_shared<Account>(Account{
      .name = "tabulator", .public_key = std::string(tabulator_key_.public_key()), .subscribe = {"poll/nodes/*"}});
  start_storage();
  for (size_t index = 0; index < gateway_count; ++index) start_gateway(index);
}

Pipeline::~Pipeline() = default;

void Pipeline::publish(size_t gateway, const VoterId& voter, std::string_view channel, const Value& message,
                       Then then) {
  Gateway* running = gateways_[gateway].get();
  if (running == nullptr) return then(refused<Code::timeout, "connectionLost", "The gateway is down.">());
  running->voters.caller.identity.voter = voter;
  running->voters.publish(running->requests, channel, Packed(message), std::move(then));
}

void Pipeline::step() {
  if (network_.is_stormy() && network_.one_in(steps_between_crashes)) crash_something();
  const bool beats = network_.now_ms() >= heartbeat_ms_;
  if (beats) beat();
  if (storage_ && (beats || (!waiting_.empty() && network_.one_in(2)))) commit();
  for (const auto& running : tabulators_) {
    if (running) running->tabulator->work();
  }
  for (const auto& gateway : gateways_) {
    if (gateway) gateway->router.pump();
  }
}

void Pipeline::beat() {
  heartbeat_ms_ = network_.now_ms() + limits::heartbeat_ms;
  const Message heartbeat{std::string(bus::tag::hello), bus::packed(bus::Heartbeat{.follows = true})};
  for (size_t index = 0; index < gateway_count; ++index) {
    if (gateways_[index]) gateways_[index]->router.beat();
    if (validators_are_up_) to_gateway(index, "validator", heartbeat);
    if (storage_) to_gateway(index, "storage", heartbeat);
    if (tabulators_[index]) to_gateway(index, "tabulator", heartbeat);
  }
}

void Pipeline::start_gateway(size_t index) {
  gateways_[index] = std::make_shared<Gateway>(*this, index);
  start_tabulator(index);
}

void Pipeline::start_tabulator(size_t index) {
  const auto running = tabulators_[index] = std::make_shared<RunningTabulator>();
  const auto send_packets = [this, index](std::string_view packed) {
    to_gateway(index, "tabulator", {std::string(packed)});
  };
  // Some tabulators publish every item on another thread, where the work takes a while.
  const auto offload = [this, weak = std::weak_ptr(running)](const auto& work, const auto& then) {
    network_.after(network_.below(200), only_for(weak.lock(), [work, then](RunningTabulator&) {
                     work();
                     then();
                   }));
  };
  running->tabulator.emplace(
      Stage::tabulator, tabulator_key_,
      Tabulator::Wires{send_packets, [](std::string_view) {}, [this] { return network_.now_ms() * 1000; }, offload,
                       network_.one_in(2) ? 0 : SIZE_MAX});
}

// The diff log is kept short, so that a tabulator that was away sometimes finds it trimmed.
void Pipeline::start_storage() {
  const DiffLog::Bounds bounds{network_.one_in(2) ? 4096 : 1 << 20, 3'600'000};
  storage_ = std::make_unique<Storage>(folder_.path, std::string(validator_key_.public_key()), bounds);
}

void Pipeline::crash_something() {
  const int64_t down_ms = network_.one_in(6) ? 9000 : network_.below(500);
  const auto index = static_cast<size_t>(network_.below(gateway_count));
  const int64_t victim = network_.below(4);
  if (victim == 0 && storage_) {
    storage_.reset();
    ++storage_run_;
    waiting_.clear();
    network_.after(down_ms, [this] { start_storage(); });
  } else if (victim == 1 && gateways_[index]) {
    tabulators_[index].reset();
    ++tabulator_runs_[index];
    std::exchange(gateways_[index], nullptr)->voters.cut_off();
    network_.after(down_ms, [this, index] { start_gateway(index); });
  } else if (victim == 2 && tabulators_[index]) {
    tabulators_[index].reset();
    ++tabulator_runs_[index];
    network_.after(down_ms, only_for(gateways_[index], [this, index](Gateway&) { start_tabulator(index); }));
  } else if (victim == 3 && std::exchange(validators_are_up_, false)) {
    ++validator_run_;
    network_.after(down_ms, [this] { validators_are_up_ = true; });
  }
}

std::string Pipeline::route_of(std::string_view account, size_t gateway) const {
  const uint64_t run = account == "storage"     ? storage_run_
                       : account == "validator" ? validator_run_
                                                : tabulator_runs_[gateway];
  return std::string(account) + std::to_string(run);
}

// A worker's socket outlives a gateway, so its answer to one run of a gateway can reach the next.
void Pipeline::to_gateway(size_t index, const std::string& account, const Message& message) {
  network_.send([this, index, message, route = route_of(account, index), sender = accounts_.at(account)] {
    Gateway* gateway = gateways_[index].get();
    if (gateway == nullptr) return;
    Peers& peers = gateway->router.peers();
    Peer* peer = peers.find(*gateway, route, *sender);
    if (peer == nullptr) peer = &peers.add(*gateway, route, {VoterId::from("a worker's voter"), 0, sender});
    gateway->router.receive(*peer, bus::Frames(message.begin(), message.end()));
  });
}

bus::Sent Pipeline::to_worker(size_t gateway, std::string_view route, const Message& message) {
  if (route == route_of("tabulator", gateway)) {
    const auto& running = tabulators_[gateway];
    network_.send(only_for(running, [message](RunningTabulator& to) { to.receive(message); }), &running->from_gateway);
  } else if (route != route_of("storage", gateway) && route != route_of("validator", gateway)) {
    return bus::Sent::gone;
  } else if (message[0] == bus::tag::raw) {
    network_.send([this, gateway, message] { validate(gateway, message[1]); });
  } else if (message[0] == bus::tag::batch) {
    network_.send([this, delivery = Delivery{gateway, from_key(message[1]), message[2]}] {
      if (storage_) waiting_.push_back(delivery);
    });
  }
  return bus::Sent::yes;
}

// A validator keeps only caches, so each batch gets a new one, whose clock is fast or slow.
void Pipeline::validate(size_t gateway, const std::string& raw_batch) {
  if (!validators_are_up_) return;
  const int64_t time_ms = network_.now_ms() + (network_.one_in(2) ? validator_skew_ms : -validator_skew_ms);
  const std::string seed = to_key(static_cast<uint64_t>(network_.below(INT64_MAX)));
  const auto checked = Validator(secret_, validator_key_, accounts_).check(raw_batch, time_ms, seed);
  to_gateway(gateway, "validator", {std::string(bus::tag::validated), checked.verdict, checked.signed_batch});
}

void Pipeline::commit() {
  Outcome outcome = storage_->process(std::exchange(waiting_, {}));
  Document document;
  const auto news = bus::read<bus::News>(document.unpack(outcome.news));
  for (const bus::Diff diff : news.diffs) committed_(diff);
  for (size_t index = 0; index < gateway_count; ++index) {
    to_gateway(index, "storage", {std::string(bus::tag::commit), outcome.news, outcome.answers[index]});
  }
}

}  // namespace plenum::simulation
