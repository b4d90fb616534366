#include "gateway/pipeline/queues.h"

#include <absl/hash/hash.h>

#include <algorithm>

#include "common/limits.h"
#include "common/refusal.h"
#include "gateway/limits/admission.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

// The window of reads widens for each that storage answers, and narrows for each that it does not get to.
constexpr size_t fewest_reads = 32;
constexpr size_t most_reads = 1024;
// What the gateway spends on sending an answer.
constexpr int64_t bytes_per_us = 100;

// One write can make a room of 200 polls, and nothing tells beforehand. So an address has one under way at a time.
constexpr size_t most_writes = 4;
// For a trusted caller the window widens for as long as the writes prove cheap.
constexpr size_t most_trusted_writes = 1024;
// After a write that stored this much, its address rests for as long as it took.
constexpr int64_t dear_bytes = 256 * 1024;

struct HeldRequest {
  bus::RawHead head;
  View message_id;
  View body;

  static auto members(auto& self) { return std::tie(self.head, self.message_id, self.body); }
};

}  // namespace

Error overloaded() {
  return refused<Code::unavailable, "overloaded",
                 "The server has too much to do. Nothing was written: try again shortly.">()
      .retry_after(1000);
}

// A copy of a request.
class Queues::Waiting : public Turns::Job, public std::enable_shared_from_this<Waiting> {
 public:
  Waiting(Queues& queues, const Payer& payer, const bus::RawHead& head, View message_id, View body, Ticket ticket)
      : queues_(queues),
        payer_(payer),
        ticket_(std::move(ticket)),
        added_ms_(queues.wires_.now_ms()),
        is_own_((head.rights & bus::right::gateway) != 0) {
    thread_local Packer packer;
    bus::pack(packer.clear(), HeldRequest{head, message_id, body});
    packed_ = packer.view();
    if (Client* waiting = client()) waiting->waiting_bytes += held_bytes();
  }

  bool is_wanted(int64_t now_ms) override {
    if (ticket_.client.origin != 0 && client() == nullptr) return false;
    if (is_own_ || now_ms < added_ms_ + limits::answer_timeout_ms) return true;
    answer(bus::packed_error(overloaded()));
    return false;
  }

 protected:
  Client* client() const { return ticket_.client.origin != 0 ? queues_.wires_.clients.find(ticket_.client) : nullptr; }
  HeldRequest unpacked() const { return bus::read<HeldRequest>(queues_.document_.unpack(packed_)); }

  // Without `waits`, the ticket goes on as if the request had never waited.
  void submit(Sequencer& lane, bool waits) {
    const HeldRequest request = unpacked();
    Ticket ticket;
    if (waits) {
      ticket.details = std::make_unique<Ticket::Details>();
      ticket.details->settled = [self = shared_from_this()](View answer, const bus::Cost& cost) {
        self->settle(answer, cost);
      };
    } else {
      leave();
      ticket = std::move(ticket_);
    }
    lane.submit(request.head, request.message_id, request.body, std::move(ticket), queues_.wires_.now_ms());
  }

  void answer(View answer) {
    leave();
    queues_.wires_.answer(ticket_, answer);
  }

  virtual void settle(View answer, const bus::Cost& cost) = 0;

  Queues& queues_;
  Payer payer_;
  Ticket ticket_;

 private:
  size_t held_bytes() const { return packed_.size() + 2 * sizeof(Waiting); }
  void leave() const {
    if (Client* waiting = client()) waiting->waiting_bytes -= held_bytes();
  }

  std::string packed_;
  int64_t added_ms_;
  bool is_own_;
};

class Queues::Read final : public Waiting {
 public:
  using Waiting::Waiting;

  bool is_wanted(int64_t now_ms) override {
    return (!interest.holds || interest.holds()) && Waiting::is_wanted(now_ms);
  }

  int64_t expected_us() const override { return *usual_us; }

  bool start() override {
    if (const auto begins = std::exchange(interest, {}).begins) begins();
    submit(queues_.wires_.reads, true);
    return true;
  }

  Interest interest;
  int64_t* usual_us = nullptr;

 private:
  void settle(View result, const bus::Cost& cost) override {
    Turns& turns = queues_.reads_;
    turns.set_window(std::clamp(result.is_null() ? turns.window() - 1 : turns.window() + 1, fewest_reads, most_reads));
    if (result.is_null()) return turns.put_back(payer_, shared_from_this());
    const int64_t cost_us = cost.time_us + cost.bytes / bytes_per_us;
    *usual_us = (*usual_us + cost_us) / 2;
    turns.finish(payer_, cost_us);
    answer(result);
  }
};

class Queues::Write final : public Waiting {
 public:
  Write(Queues& queues, const Caller& caller, const bus::RawHead& head, View message_id, View body, Ticket ticket)
      : Waiting(queues, caller.payer(), head, message_id, body, std::move(ticket)),
        caller_(caller),
        host_key_(head.host_key),
        route_(*ticket_.route->route) {
    ++client()->waiting_writes;
  }

  Turns& turns() const { return caller_.is_exempt() ? queues_.trusted_writes_ : queues_.writes_; }

  bool is_wanted(int64_t now_ms) override {
    const bool wanted = Waiting::is_wanted(now_ms);
    if (!wanted) stop_waiting();
    return wanted;
  }

  // A light one is here only to keep its place behind its sender's earlier writes.
  bool start() override {
    stop_waiting();
    started_ms_ = queues_.wires_.now_ms();
    Admission* admission = queues_.wires_.admission;
    Refusal refusal = queues_.wires_.writes.is_full() ? overloaded() : Refusal();
    if (!refusal && admission != nullptr)
      refusal = admission->room_for(caller_, route_, host_key_, unpacked().body, started_ms_);
    refusal ? answer(bus::packed_error(*refusal)) : submit(queues_.wires_.writes, !route_.is_light);
    return !refusal && !route_.is_light;
  }

 private:
  void stop_waiting() const {
    if (Client* waiting = client()) --waiting->waiting_writes;
  }

  // The time to its answer stands for its cost, which is spread over the stages and the commit.
  void settle(View result, const bus::Cost& cost) override {
    const int64_t now_ms = queues_.wires_.now_ms();
    const int64_t took_ms = now_ms - started_ms_;
    const bool is_dear = cost.bytes >= dear_bytes;
    if (queues_.wires_.admission != nullptr) queues_.wires_.admission->charge(caller_, route_, host_key_, cost, now_ms);
    turns().finish(payer_, took_ms * 1000, is_dear && !caller_.is_exempt() ? now_ms + took_ms : 0);
    if (caller_.is_exempt()) {
      turns().set_window(is_dear || turns().is_idle() ? 1 : std::min(turns().window() + 1, most_trusted_writes));
    }
    answer(result);
  }

  Caller caller_;
  std::string host_key_;
  const WriteRoute& route_;
  int64_t started_ms_ = 0;
};

Queues::Queues(Wires wires)
    : wires_(std::move(wires)), reads_(most_reads, SIZE_MAX), writes_(most_writes, 1), trusted_writes_(1, SIZE_MAX) {}

void Queues::read(const Payer& payer, const bus::RawHead& head, View message_id, View body, Ticket ticket,
                  Interest interest) {
  auto read = std::make_shared<Read>(*this, payer, head, message_id, body, std::move(ticket));
  read->interest = std::move(interest);
  read->usual_us = &usual_us_.at(absl::HashOf(head.target, body["query"].text()) % usual_us_.size());
  reads_.add(payer, std::move(read), wires_.now_ms());
}

void Queues::write(const Caller& caller, const bus::RawHead& head, View message_id, View body, Ticket ticket) {
  const auto write = std::make_shared<Write>(*this, caller, head, message_id, body, std::move(ticket));
  write->turns().add(caller.payer(), write, wires_.now_ms());
}

int64_t Queues::pump() {
  const int64_t now_ms = wires_.now_ms();
  return std::min({writes_.pump(now_ms), trusted_writes_.pump(now_ms), reads_.pump(now_ms)});
}

}  // namespace plenum
