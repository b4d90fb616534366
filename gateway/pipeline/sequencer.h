// One lane of a gateway's requests. It gathers them into numbered batches, gives each to a validator and then to
// storage, in order, and resends it unchanged until it is answered or its time is up. It has no sockets and no clock.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "bus/answers.h"
#include "gateway/client.h"

namespace plenum {

struct KindRoute;

struct NamedQuery;

// Gets an object, or an error for bus::error_in.
using AnswerHandler = std::function<void(View answer)>;

// What the gateway needs in order to answer a request.
struct Ticket {
  // Set only for a request that needs it.
  struct Details {
    AnswerHandler then;  // in place of answering the client
    std::string target;
    const NamedQuery* query = nullptr;  // if it has a step in the gateway
    VoterId voter;
    std::string message_id;
    // In place of all else, for a request that has taken its turn.
    std::function<void(View answer, const bus::Cost& cost)> settled;
  };

  Clients::Handle client;
  Client::Call call;
  const KindRoute* route = nullptr;
  std::unique_ptr<Details> details;
};

class Sequencer {
 public:
  struct Wires {
    // Each returns false if no such worker could take it.
    std::function<bool(std::string_view raw_batch)> to_validator;
    std::function<bool(uint64_t settled_below, std::string_view signed_batch)> to_storage;
    // Called exactly once for each ticket that was taken. It may submit more.
    std::function<void(Ticket& ticket, View answer)> answer;
  };

  Sequencer(uint64_t incarnation, bus::Lane lane, Wires wires);

  bool is_full() const;
  void submit(const bus::RawHead& head, View message_id, View body, Ticket ticket, int64_t now_ms);
  // Sends an empty batch, which tells storage the time.
  void tick(int64_t now_ms);
  // Sends what is due, and gives up on what is overdue. Returns when it next wants to.
  int64_t pump(int64_t now_ms);

  // Returns false if the batch has been validated already, or given up.
  bool take_verdict(const bus::Verdict& verdict, std::string_view signed_batch);
  void take_answers(const bus::BatchAnswers& answered);
  // What was sent to that stage may be lost, so it is sent again without waiting.
  void validators_changed();
  void storage_changed();

  bool is_idle() const { return batches_.empty(); }
  size_t unanswered() const { return unanswered_; }
  size_t queued_bytes() const { return queued_bytes_; }

 private:
  enum class Step { open, raw, validated, settled };
  struct Batch {
    uint64_t counter;
    int64_t opened_ms;
    Step step = Step::open;
    std::vector<Ticket> tickets;
    std::string bytes;
    std::optional<int64_t> sent_ms;
    bool reached_storage = false;
    size_t size = 0;  // in requests, once it is sealed
  };

  int64_t expiry_ms(const Batch& batch) const;
  Batch& open_batch(int64_t now_ms);
  void seal(Batch& batch);
  void set_bytes(Batch& batch, std::string_view bytes);
  Batch* find(uint64_t counter, Step step);
  void refuse_all(Batch& batch, const Error& error);
  void settle(Batch& batch);
  void answer(Ticket& ticket, View answer, const bus::Cost& cost = {});

  uint64_t incarnation_;
  bus::Lane lane_;
  Wires wires_;
  std::deque<Batch> batches_;  // consecutive counters
  // It starts at a random number, so that a late answer to an earlier gateway on this address matches no batch.
  uint64_t next_counter_ = incarnation_;
  size_t unanswered_ = 0;
  size_t queued_bytes_ = 0;
  bool in_outage_ = false;  // a batch has expired, and none has been answered since
  bus::RequestWriter<bus::RawHead> open_requests_;
  // The open batch's last head, whose views point into the strings.
  std::optional<bus::RawHead> last_head_;
  std::string last_target_;
  std::string last_address_;
  std::string last_host_key_;
  Document document_;
};

}  // namespace plenum
