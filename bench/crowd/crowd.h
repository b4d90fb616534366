// Many clients of a server on loopback, on one thread. It scans answers for a few keys and parses nothing else.
#pragma once

#include <functional>
#include <vector>

#include "bench/crowd/plan.h"
#include "common/files.h"
#include "common/tls.h"

namespace plenum::bench {

double now_seconds();

class Crowd {
 public:
  explicit Crowd(const Plan& plan);

  void connect_all();
  // Sends one request on the next socket in turn. Its latency counts from `due`.
  void send_next(double due);
  // From now on each answer brings a new request, until this many have been sent.
  void set_quota(int64_t quota) { quota_ = quota; }
  // Starts counting the sockets that have seen this number after the plan's watch key.
  void set_target(int64_t target);
  void run_until(const std::function<bool()>& done, int wait_ms = 5);

  int64_t sent = 0;
  int64_t answered = 0;
  int64_t refused = 0;
  int64_t updates = 0;
  int64_t most_updates = 0;  // of any one socket
  int64_t bytes_received = 0;
  size_t at_target = 0;
  std::vector<double> answer_ms;
  // With an answer key: for each answer, its number and when its request was due; and for each number, when the latest
  // socket saw it.
  std::vector<int64_t> answer_numbers;
  std::vector<double> answer_due;
  std::vector<double> last_seen;

 private:
  struct Member {
    Descriptor socket;
    size_t index = 0;
    enum class Speaks { http, socket, events } speaks = Speaks::http;
    bool ready = false;
    uint64_t turn = 0;
    int64_t seen = -1;
    int64_t updates = 0;
    std::vector<double> due;  // of its unanswered requests, from `oldest` on
    size_t oldest = 0;
    Buffer input;
    Buffer output;
    std::unique_ptr<TlsSession> tls;
  };

  void open(Member& member);
  Template::Values values_for(const Member& member) const;
  void request(Member& member, double due);
  void queue_frame(Member& member, std::string_view payload);
  void flush(Member& member);
  void read(Member& member);
  // Each returns how many bytes it has used.
  size_t take(Member& member, std::string_view bytes);
  size_t take_events(Member& member, std::string_view bytes);
  size_t take_frame(Member& member, std::string_view bytes);
  size_t take_response(Member& member, std::string_view bytes);
  void take_packets(Member& member, std::string_view text);
  void take_watched(Member& member, std::string_view text);
  void take_answer(Member& member);
  void refuse(std::string_view text);
  void mark_ready(Member& member);

  const Plan& plan_;
  Template message_;
  Template subscription_;
  Template http_;
  Descriptor epoll_;
  std::vector<Member> members_;
  size_t ready_ = 0;
  int64_t quota_ = 0;
  int64_t target_ = -1;
  double now_ = 0;
  Buffer scratch_;
  TlsCredentials::Shared credentials_;
  Buffer opened_;
  Buffer sealed_;
};

}  // namespace plenum::bench
