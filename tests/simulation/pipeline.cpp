#include "tests/simulation/pipeline.h"

#include "common/encoding.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "gateway/pipeline/requests.h"
#include "storage/storage.h"
#include "tabulator/tabulator.h"
#include "validator/validator.h"

namespace plenum::simulation {
namespace {

constexpr int64_t steps_between_crashes = 400;
constexpr int64_t validator_skew_ms = 1500;

// Passes each answer to a callback, and times out those that are open when it is dropped.
class Connection final : public Client {
 public:
  using Client::Client;

  void publish(Requests& requests, std::string_view channel, View message, Pipeline::Then then) {
    open_.emplace(++last_call_, std::move(then));
    if (channel == "poll/get") return requests.get(*this, last_call_, message);
    requests.put(*this, last_call_, message);
  }
  void answer(Call call, int /*http_status*/, View answer) override { open_.extract(*call).mapped()(Value(answer)); }
  void refuse(Call call, const Error& error) override { open_.extract(*call).mapped()(error); }
  void deliver(const Publication& /*publication*/) override {}
  bool is_slow() const override { return false; }
  void cut_off() override {
    while (!open_.empty())
      refuse(open_.begin()->first, refused<Code::timeout, "connectionLost", "The connection was lost.">());
  }

 private:
  std::map<int64_t, Pipeline::Then> open_;
  int64_t last_call_ = 0;
};

// A message for one run of a process, which no later run gets.
template <typename Process, typename Take>
Network::Arrival only_for(const std::shared_ptr<Process>& process, Take take) {
  return [weak = std::weak_ptr(process), take] {
    if (const auto alive = weak.lock()) take(*alive);
  };
}

}  // namespace

struct Pipeline::Gateway {
  Gateway(const Secret& secret, Requests::Wires wires) : requests(clients, secret, "/", std::move(wires)) {}

  Clients clients;
  Requests requests;
  Connection voters{clients};
  Connection tabulator{clients};
  Seq seq = 0;
  int64_t deadline_ms = 0;
};

struct Pipeline::RunningTabulator {
  std::optional<Tabulator> deriver;
  Network::OrderedLink from_gateway;
};

Pipeline::Pipeline(Network& network, std::function<void(const bus::Diff&)> committed)
    : network_(network), committed_(std::move(committed)) {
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
  if (storage_ && ((!waiting_.empty() && network_.one_in(2)) || network_.now_ms() >= heartbeat_ms_)) commit();
  for (const auto& tabulator : tabulators_) {
    if (tabulator) tabulator->deriver->work();
  }
  for (const auto& gateway : gateways_) {
    if (!gateway) continue;
    Requests& requests = gateway->requests;
    const bool is_due = gateway->deadline_ms != 0 && gateway->deadline_ms <= network_.now_ms();
    if (is_due && !requests.is_writing()) requests.lane(bus::Lane::writes).tick(network_.now_ms());
    requests.pump();
  }
}

// A worker's socket outlives a gateway, so its answer to one run of a gateway can reach the next.
void Pipeline::start_gateway(size_t index) {
  const auto to_storage = [this, index](uint64_t settled_below, std::string_view batch) {
    if (!storage_) return false;
    network_.send([this, delivery = Delivery{index, settled_below, std::string(batch)}] {
      if (storage_) waiting_.push_back(delivery);
    });
    return true;
  };
  gateways_[index] = std::make_shared<Gateway>(
      secret_, Requests::Wires{[this, index](std::string_view batch) { return to_validator(index, batch); }, to_storage,
                               [](auto&&...) {}, [this] { return network_.now_ms(); }});
  gateways_[index]->tabulator.caller.identity = {VoterId::from("the tabulator id"), 0, accounts_["tabulator"]};
  start_tabulator(index);
}

void Pipeline::start_tabulator(size_t index) {
  const auto tabulator = tabulators_[index] = std::make_shared<RunningTabulator>();
  const auto reply = [this, weak = std::weak_ptr(tabulator)](const Value& packet) {
    const auto alive = weak.lock();
    if (!alive) return;
    const auto take = [bytes = to_msgpack(Value::array({packet}))](RunningTabulator& to) {
      to.deriver->take_packets(bytes);
    };
    network_.send(only_for(alive, take), &alive->from_gateway);
  };
  const auto send_packets = [this, index, reply](std::string_view packed) {
    network_.send(only_for(gateways_[index], [reply, bytes = std::string(packed)](Gateway& gateway) {
      Document document;
      for (const View packet : document.unpack(bytes).items()) {
        const auto then = [reply, number = packet["cid"].integer()](const Result<Value>& answer) {
          reply(Value::object({{"rid", number}})
                    .add(answer ? "data" : "error", answer ? *answer : to_value(answer.error())));
        };
        gateway.tabulator.publish(gateway.requests, packet["data"]["channel"].text(), packet["data"]["data"], then);
      }
    }));
  };
  // Some tabulators publish every item aside, where the work takes a while.
  const auto offload = [this, weak = std::weak_ptr(tabulator)](const auto& work, const auto& then) {
    network_.after(network_.below(200), only_for(weak.lock(), [work, then](RunningTabulator&) {
                     work();
                     then();
                   }));
  };
  tabulator->deriver.emplace(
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
    waiting_.clear();
    network_.after(down_ms, [this] { start_storage(); });
  } else if (victim == 1 && gateways_[index]) {
    tabulators_[index].reset();
    std::exchange(gateways_[index], nullptr)->voters.cut_off();
    network_.after(down_ms, [this, index] { start_gateway(index); });
  } else if (victim == 2 && tabulators_[index]) {
    tabulators_[index].reset();
    network_.after(down_ms, only_for(gateways_[index], [this, index](Gateway&) { start_tabulator(index); }));
  } else if (victim == 3) {
    validators_down_until_ms_ = network_.now_ms() + down_ms;
  }
}

// A validator keeps only caches, so each batch gets a new one, whose clock is fast or slow.
bool Pipeline::to_validator(size_t gateway, std::string_view raw_batch) {
  if (network_.now_ms() < validators_down_until_ms_) return false;
  network_.send([this, gateway, raw = std::string(raw_batch)] {
    if (network_.now_ms() < validators_down_until_ms_) return;
    const int64_t time_ms = network_.now_ms() + (network_.one_in(2) ? validator_skew_ms : -validator_skew_ms);
    const std::string seed = to_key(static_cast<uint64_t>(network_.below(INT64_MAX)));
    network_.send([this, gateway, checked = Validator(secret_, validator_key_, accounts_).check(raw, time_ms, seed)] {
      if (!gateways_[gateway]) return;
      Document document;
      const View verdict = document.unpack(checked.verdict);
      Sequencer& lane = gateways_[gateway]->requests.lane(static_cast<bus::Lane>(verdict.at(0).integer()));
      lane.take_verdict(verdict.at(1).natural(), verdict.at(2), checked.signed_batch);
    });
  });
  return true;
}

void Pipeline::commit() {
  heartbeat_ms_ = network_.now_ms() + limits::heartbeat_ms;
  Outcome outcome = storage_->process(std::exchange(waiting_, {}));
  Document document;
  for (const View diff : bus::News(document.unpack(outcome.news)).diffs.items()) committed_(bus::Diff(diff));
  for (size_t index = 0; index < gateway_count; ++index) {
    network_.send(
        [this, index, news = outcome.news, answers = outcome.answers[index]] { take_commit(index, news, answers); });
  }
}

void Pipeline::take_commit(size_t index, const std::string& packed_news, const std::string& answers) {
  Gateway* gateway = gateways_[index].get();
  Document document;
  const bus::News news(document.unpack(packed_news));
  if (gateway == nullptr || news.seq < gateway->seq) return;
  gateway->seq = news.seq;
  gateway->deadline_ms = news.deadline_ms;
  if (const auto& tabulator = tabulators_[index]) {
    const auto take = [packed_news](RunningTabulator& to) { to.deriver->take_news(packed_news); };
    network_.send(only_for(tabulator, take), &tabulator->from_gateway);
  }
  if (answers.empty()) return;
  for (const View batch : document.unpack(answers).items()) {
    Sequencer& lane = gateway->requests.lane(static_cast<bus::Lane>(batch.at(0).integer()));
    lane.take_answers(batch.at(1).natural(), batch.at(2), batch.at(3));
  }
}

}  // namespace plenum::simulation
