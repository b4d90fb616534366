// One TCP connection: bytes in to its protocol, and one ordered queue of bytes out. An idle one holds no buffers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "common/buffer.h"
#include "common/files.h"
#include "common/tls.h"
#include "gateway/caller.h"

namespace plenum {

class Server;

class Protocol {
 public:
  virtual ~Protocol() = default;
  // Returns how many bytes it has used. The rest is offered again, with more.
  virtual size_t receive(std::string_view bytes) = 0;
  // The client will send no more. It has either gone or closed only its own half, and just a write can tell which.
  virtual void input_ended() = 0;
  // Whether it is ready for more input. Asked again whenever output is sent.
  virtual bool wants_input() const = 0;
  // Whether a request that it has read is still waiting.
  virtual bool owes_answer() const = 0;
  virtual bool is_responding() const { return false; }
  virtual Payer payer() const = 0;
  // Roughly, the memory that it keeps alive.
  virtual size_t held_bytes() const = 0;
  // Output is about to be sent.
  virtual void sending() {}
  // A backlog of output has all been sent.
  virtual void drained() {}
  // About once a second.
  virtual void check_time(int64_t now_ms) = 0;
  // The gateway is stopping, and has answered what it could.
  virtual void shut_down() = 0;
};

enum class Security : uint8_t {
  none,     // the site has no TLS
  unknown,  // on the port for TLS, before its first byte
  tls,
  lacking,  // plain, on a site with TLS
};

class Connection {
 public:
  Connection(Server& server, Descriptor socket, const IpAddress& peer, Security security)
      : server_(server), socket_(std::move(socket)), peer_(peer), security_(security) {}

  const IpAddress& peer() const { return peer_; }
  Security security() const { return security_; }
  // Takes effect once the current call into the old protocol returns.
  void switch_to(std::unique_ptr<Protocol> protocol);

  // What is added to it goes out soon, in one write.
  Buffer& output() {
    if (!queued_) queue();
    return output_;
  }
  // The same, but it waits for the next call of `output`.
  Buffer& held_output() {
    holding_ = true;
    return output_;
  }
  bool is_holding() const { return holding_; }
  size_t backlog() const { return output_.size(); }
  // The protocol's `drained` is called once the output so far has been sent, however little it is.
  void await_drain() { had_backlog_ = true; }
  Payer payer() const { return protocol_->payer(); }
  size_t held_bytes() const;
  // It is giving a response with an end, and its client is taking it.
  bool is_downloading(int64_t now_ms) const;
  // Offers the unused input to the protocol again, at the end of the turn.
  void read_again();
  // Each takes effect at the end of the turn.
  void close_after_sending();
  void close();
  bool is_closing() const { return state_ != State::open; }
  bool is_gateway_stopping() const;

 private:
  friend class Server;
  enum class State : uint8_t { open, finishing, lingering, closed };

  void queue();
  bool is_greeting() const {
    return security_ == Security::unknown || (tls_ && tls_->state() == TlsSession::State::greeting);
  }
  void take_wire(std::string_view bytes);
  // Encrypts what has been added to the output.
  void seal_output();
  // After a short time it leaves the rest for a later turn.
  void take_input(std::string_view bytes);
  void end_input();
  // `result` is what send returned, or minus errno.
  void sent(int64_t result);
  void update_interest();
  // Events come on edges, so this is needed when a read may have left something behind.
  void report_again();

  Server& server_;
  Descriptor socket_;
  IpAddress peer_;
  Buffer input_;
  Buffer output_;
  int64_t closing_ms_ = 0;
  int64_t sent_ms_ = 0;
  uint32_t interest_ = 0;
  uint32_t sealed_bytes_ = 0;  // at the start of `output_`
  Security security_;
  State state_ = State::open;
  bool input_ended_ = false;
  bool queued_ = false;
  bool holding_ = false;
  bool blocked_ = false;
  bool had_backlog_ = false;
  bool awaits_turn_ = false;
  bool was_interrupted_ = false;  // `input_` has more for the protocol
  bool has_hung_up_ = false;
  std::unique_ptr<TlsSession> tls_;
  std::unique_ptr<Protocol> next_protocol_;
  std::unique_ptr<Protocol> protocol_;
};

}  // namespace plenum
