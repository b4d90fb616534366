// The listening socket and its connections, on one epoll descriptor. A turn reads each ready connection once and then
// writes each once, with all that has been queued for it. Input that is long, or slow to deal with, takes turns.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "common/event_loop.h"
#include "common/settings.h"
#include "gateway/net/certificate.h"
#include "gateway/net/connection.h"
#include "gateway/net/holdings.h"
#include "gateway/net/intake.h"
#include "gateway/net/sender.h"

namespace plenum {

class Server {
 public:
  using Greet = std::function<std::unique_ptr<Protocol>(Connection&)>;

  // While `is_crowded`, long input waits in the kernel, which slows its sender, instead of being refused.
  Server(EventLoop& loop, const Settings& settings, const Secret& secret, Greet greet,
         std::function<bool()> is_crowded);
  ~Server();

  // Reads, for a short time, from the connections that wait for their turn.
  void take_turns();
  // Sends what is queued. It destroys nothing, so it may be called at any time.
  void send_queued();
  // Also runs what was put off, and destroys the connections that have closed.
  void finish_turn();
  // Whether this turn has left input unread.
  bool has_more_input() const { return has_more_input_ || late_.has_work() || long_.has_work(); }
  bool has_work() const {
    return !queued_.empty() || !errands_.empty() || !closed_.empty() || late_.has_work() || long_.has_work() ||
           greetings_.has_work();
  }
  int64_t now_ms() const { return loop_.now_ms(); }

  // For stopping, in this order: take what has arrived and no more, answer it, say goodbye, and let the clients close.
  void stop_reading();
  bool owes_answers() const;
  void shut_down();
  bool has_connections() const { return count_ > 0; }

 private:
  friend class Connection;
  using Errand = void (*)(Connection&);

  void take_events();
  void accept_waiting();
  void accept_on(const Descriptor& listener, Security security);
  void read(Connection& connection, size_t most_bytes);
  void await_turn(Connection& connection, bool is_long = true);
  bool read_in_turn(size_t slot, size_t most_bytes);
  void later(Connection& connection, Errand errand) { errands_.emplace_back(&connection, errand); }
  bool is_queue_long() const;
  void check_times();

  EventLoop& loop_;
  Greet greet_;
  Certificate certificate_;
  Descriptor listener_;
  Descriptor plain_listener_;
  Descriptor epoll_;
  Descriptor spare_;  // given up for a moment to refuse a newcomer when there are no descriptors left
  std::vector<char> scratch_;
  Buffer opened_;  // what TLS has made of that
  Buffer sealed_;
  std::vector<Connection*> queued_;
  BatchSender sender_;
  std::vector<BatchSender::Write> writes_;
  std::vector<std::pair<Connection*, Errand>> errands_;
  std::vector<Connection*> closed_;
  Holdings holdings_;
  Intake late_;  // first reads that a turn of the loop had no time for, by address alone
  Intake long_;
  Intake greetings_;                                      // TLS handshakes, by address
  std::vector<std::unique_ptr<Connection>> connections_;  // by descriptor
  size_t count_ = 0;
  size_t most_connections_;
  bool has_more_input_ = false;
  bool reading_ = true;
};

}  // namespace plenum
