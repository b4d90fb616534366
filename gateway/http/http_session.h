// An HTTP connection. It serves one request at a time, in order.
#pragma once

#include <functional>

#include "gateway/client.h"
#include "gateway/http/request.h"
#include "gateway/net/connection.h"
#include "gateway/services.h"

namespace plenum {

constexpr std::string_view json_type = "application/json";

class HttpSession final : public Protocol, public Client {
 public:
  // What a response without an end needs for going on.
  class Sequel {
   public:
    virtual ~Sequel() = default;
    virtual void drained() = 0;
    // Writes something harmless, which fails if the client has gone.
    virtual void probe() = 0;
    virtual void check_time(int64_t now_ms) = 0;
    virtual size_t held_bytes() const = 0;
  };

  HttpSession(Connection& connection, Services& services);

  Services& services() const { return services_; }
  Connection& connection() const { return connection_; }
  // Both last until the response has been given.
  const HttpRequest& request() const { return request_; }
  // Takes the public URL's path off the request's, for a proxy that has left it on. False if it is not there.
  bool strip_public_path();
  std::string_view host_key() const { return host_key_; }

  // A response is any headers, and then one of `respond`, `reject`, `answer` and `refuse`, or a stream.
  void add_header(std::string_view name, std::string_view value);
  void respond(int status, std::string_view content_type, std::string_view body);
  // A large body is shared, and copied out only as fast as the client reads.
  void respond(int status, std::string_view content_type, std::shared_ptr<const std::string> body);
  void respond_json(int status, const Value& body);
  // For a refusal that HTTP has a more exact status for than the error's own.
  void reject(int status, const Error& error);
  // False if the response is already whole, as it is for HEAD.
  [[nodiscard]] bool begin_stream(std::string_view content_type);
  // `then` runs once the client has room for more.
  void stream(std::string_view bytes, std::function<void()> then);
  void end_stream();
  // Its route may keep this much until the response has been given.
  void may_hold(size_t bytes) { request_bytes_ = std::max(request_bytes_, bytes); }
  // Until the next request.
  void keep(std::unique_ptr<Sequel> sequel) { sequel_ = std::move(sequel); }

  void answer(Call call, int http_status, View answer) override;
  // Cuts a stream short, so that the client sees that it is not whole.
  void refuse(Call call, const Error& error) override;
  void deliver(const Publication& /*publication*/) override {}
  bool is_slow() const override;
  void cut_off() override { connection_.close(); }

 private:
  enum class State { reading, serving, streaming };

  size_t receive(std::string_view bytes) override;
  void input_ended() override;
  bool wants_input() const override { return !has_next_request_; }
  bool owes_answer() const override { return state_ == State::serving && !sequel_; }
  bool is_responding() const override { return state_ != State::reading && !sequel_; }
  Payer payer() const override { return caller.payer(); }
  size_t held_bytes() const override;
  void drained() override;
  void check_time(int64_t now_ms) override;
  void shut_down() override { connection_.close_after_sending(); }

  Refusal identify();
  // How much of the request's path is the public URL's, without that one's last slash.
  size_t public_path_size() const;
  bool may_be_for_api() const;
  // With no length, it is chunked.
  void write_head(int status, std::string_view content_type, std::optional<size_t> length);
  void send_shared(size_t offset);
  void await_room(std::function<void()> then);
  void finish();

  Connection& connection_;
  Services& services_;
  std::optional<HttpParser> parser_;
  HttpRequest request_;
  std::string host_key_;
  std::string known_token_;  // its identity is kept, so that a token is checked once a connection
  Identity known_identity_;
  std::string headers_;
  std::function<void()> on_room_;
  std::shared_ptr<const std::string> shared_body_;  // while it is being sent
  size_t request_bytes_ = 0;
  int64_t deadline_ms_;
  State state_ = State::reading;
  bool has_next_request_ = false;
  std::unique_ptr<Sequel> sequel_;
  bool is_excess_ = false;  // its address has too many connections
};

}  // namespace plenum
