// One simulated phone. It asks of the server what a room's page does, and stops at its first fault.
#pragma once

#include "cli/client/http_link.h"
#include "cli/client/socket_client.h"
#include "cli/rehearse/findings.h"

namespace plenum::rehearse {

constexpr size_t option_count = 4;

// What the phones of a rehearsal share.
struct Audience {
  const Plan& plan;
  Findings& findings;
  std::vector<std::string> page_paths;  // the page, and then what it loads
  int64_t thinking_ms = 0;              // over which they answer the next question
  int64_t moved_on_ms = 0;              // when the host showed that
  int64_t last_ballot_ms = 0;
  size_t settled = 0;  // phones that have stopped, or done all that they do on arriving
};

class Phone {
 public:
  Phone(Remote& remote, Audience& audience, size_t number);

  void arrive();
  void leave();
  // The same in each poll.
  size_t choice() const { return number_ % 7 % option_count; }

 private:
  void load(size_t index);
  void join();
  void follow(const Value& room);
  void see_question(bool is_first);
  void vote(Step step);
  void ask();
  void got_through(Step step, int64_t since_ms);
  void settle();
  void stop(const Fault& fault);

  Remote& remote_;
  Audience& audience_;
  size_t number_;
  HttpLink page_link_;  // stays open, as a browser's does
  SocketClient socket_;
  int64_t arrived_ms_ = 0;
  std::string poll_;
  std::string board_;
  Step reached_ = Step::page;  // the furthest that it got through
  bool is_settled_ = false;
  bool has_left_ = false;
};

}  // namespace plenum::rehearse
