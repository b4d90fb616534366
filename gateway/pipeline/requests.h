// Clients' reads and writes on their way into the pipeline, and the answers on their way back.
#pragma once

#include <string>

#include "gateway/pipeline/queues.h"
#include "kinds/schema/checker.h"

namespace plenum {

class Admission;

// A write or a read, whichever way it came.
struct Request {
  uint32_t route = bus::read_route;
  std::string_view target;
  View body;
  View message_id;
  std::string_view host_key;
};

class Requests {
 public:
  struct Wires {
    std::function<bool(std::string_view raw_batch)> to_validator;
    std::function<bool(uint64_t settled_below, std::string_view signed_batch)> to_storage;
    // The answer to a request that carried a msgId, for poll/@:msgId.
    std::function<void(const VoterId& voter, std::string_view message_id, View answer)> replied;
    std::function<int64_t()> now_ms;
    // Each request that is passed on, for the raw channels.
    std::function<void(const Request& request, bus::Origin origin)> submitted;
    Admission* admission = nullptr;  // without it, no write is limited
  };

  Requests(Clients& clients, const Secret& secret, std::string base_url, Wires wires);

  // The client gets exactly one `answer` or `refuse` for each of these, perhaps before the call returns.
  // `message` is what was published on poll/vote, poll/put or poll/get.
  void vote(Client& client, Client::Call call, View message);
  void put(Client& client, Client::Call call, View message);
  void get(Client& client, Client::Call call, View message);
  // `body` may hold the host key and the msgId itself.
  void write(Client& client, Client::Call call, std::string_view method, std::string_view path, Request request);

  // A poll/get whose answer goes to `then`: with a caller's rights, or with the gateway's own and on `payer`'s behalf.
  void read_as(const Caller& caller, std::string_view host_key, const Value& message, AnswerHandler then);
  void read(const Value& message, AnswerHandler then, const Payer& payer = {}, Interest interest = {});

  Sequencer& lane(bus::Lane lane) { return lane == bus::Lane::writes ? writes_ : reads_; }
  int64_t pump();
  // Whether to stop reading from this client for now.
  bool should_pause(const Client& client) const;
  bool is_crowded() const;
  bool is_writing() const { return !writes_.is_idle() || queues_.waiting_writes() > 0; }
  const Queues& queues() const { return queues_; }
  uint64_t incarnation() const { return incarnation_; }
  // The gateway's step of a query, which `get` takes by itself.
  void finish_read(const NamedQuery* query, Value& answer) const;

 private:
  Sequencer::Wires lane_wires();
  View take_envelope(View message, std::string_view id_field, Request& request);
  void refuse(Client& client, Client::Call call, const Request& request, const Error& error) const;
  void look_up_code(Client& client, Client::Call call, std::string_view typed);
  void submit(Client& client, Client::Call call, const KindRoute* route, const Request& request);
  void submit_read(const Payer& payer, bus::RawHead head, const Value& message, AnswerHandler then,
                   Interest interest = {});
  void finish(Ticket& ticket, View answer);
  Value completed(const Ticket& ticket, View answer) const;

  Clients& clients_;
  Secret secret_;
  std::string base_url_;
  Wires wires_;
  uint64_t incarnation_ = random_number();
  Sequencer writes_;
  Sequencer reads_;
  Queues queues_;
  Checker checker_;
  std::vector<Token> stripped_;
};

}  // namespace plenum
