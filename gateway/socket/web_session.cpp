#include "gateway/socket/web_session.h"

#include "common/clock.h"
#include "common/event_loop.h"
#include "common/json.h"
#include "common/limits.h"
#include "common/metrics.h"
#include "common/refusal.h"
#include "gateway/identities.h"
#include "gateway/limits/admission.h"
#include "gateway/pipeline/requests.h"
#include "gateway/socket/frames.h"
#include "gateway/socket/handshake.h"
#include "gateway/socket/packet_writer.h"
#include "gateway/socket/salvage.h"
#include "gateway/socket/session.h"

namespace plenum {
namespace {

// What the stock client does next depends on the close code.
enum CloseCode : uint16_t {
  reconnect_now = 4000,
  try_later = 4003,  // after this and the next, it reconnects after a pause
  no_handshake = 4005,
  handshake_first = 4009,
};

constexpr std::string_view ping_in_one = "\x81\x02#1";
constexpr std::string_view ping_in_two("\x81\x00", 2);

constexpr size_t most_held_bytes = 2048;

// How long a new token, and then the ping of protocol v1, wait for a pong in v2.
constexpr int64_t token_patience_ms = 100;
constexpr int64_t first_pong_patience_ms = 1000;

class WebSession final : public Protocol, public Session {
 public:
  WebSession(Connection& connection, Services& services)
      : Session(services), out_(connection), heard_ms_(services.loop.now_ms()) {}

  void answer(Call call, int /*http_status*/, View answer) override {
    if (!call) return wake();
    Buffer& out = start_answer(*call);
    if (!answer.is_null()) {
      out.append(R"(,"data":)");
      write_json(out, answer);
    }
    out.append('}');
  }

  void refuse(Call call, const Error& error) override {
    metrics::count_refusal(error.code);
    if (!call) return wake();
    Buffer& out = start_answer(*call);
    out.append(R"(,"error":)");
    write_json(out, to_value(error));
    out.append('}');
  }

  // A write costs far more than its bytes, so a small update shares that of an answer which is on its way.
  void deliver(const Publication& publication) override {
    const std::string_view packet = publication.packet_json();
    out_.start_packet(unanswered > 0 && connection().backlog() + packet.size() <= most_held_bytes).append(packet);
  }

  bool is_slow() const override { return connection().backlog() >= limits::slow_reader_bytes; }
  void cut_off() override { close(reconnect_now, "Too slow, too hasty, or the account has changed"); }

 private:
  enum class Version : uint8_t { unknown, one, two };
  enum class NewToken : uint8_t { none, unsent, unconfirmed };

  size_t receive(std::string_view bytes) override {
    if (greeted_) heard_ms_ = services_.loop.now_ms();
    using Sort = websocket::Decoded::Sort;
    thread_local Buffer scratch;
    const websocket::Decoded decoded = decoder_.decode(bytes, scratch);
    if (decoded.sort == Sort::message) take_message(decoded.payload);
    if (decoded.sort == Sort::ping) websocket::write_pong(out_.start_frame(), decoded.payload);
    if (decoded.sort == Sort::close) close(decoded.close_code, decoded.payload);
    return decoded.used;
  }

  void input_ended() override { connection().close(); }
  bool wants_input() const override { return !services_.requests.should_pause(*this); }
  bool owes_answer() const override { return unanswered > 0; }
  Payer payer() const override { return caller.payer(); }
  size_t held_bytes() const override { return decoder_.held_bytes() + waiting_bytes + subscription_bytes(); }
  void sending() override { out_.end_packets(); }
  void drained() override {
    heard_ms_ = services_.loop.now_ms();
    resume_subscriptions();
  }
  void shut_down() override { close(reconnect_now, "The server is restarting"); }

  void check_time(int64_t now_ms) override {
    if (!greeted_) {
      if (now_ms > heard_ms_ + limits::request_timeout_ms) close(no_handshake, "No #handshake came");
      return;
    }
    if (now_ms > heard_ms_ + limits::ping_timeout_ms) return close(reconnect_now, "No pong came");
    if (connection().is_holding()) wake();
    if (now_ms >= ping_ms_) ping();
    confirm_overdue(now_ms);
  }

  void take_message(std::string_view message) {
    const bool is_pong = message.empty() || message == "#2";
    const NewToken token = std::exchange(new_token_, NewToken::none);
    if (token == NewToken::unsent || (token == NewToken::unconfirmed && is_pong)) send_token();
    if (is_pong) {
      version_ = message.empty() ? Version::two : Version::one;
      ping_ms_ = services_.loop.now_ms() + limits::ping_interval_ms;
      return;
    }
    thread_local Document document;
    const auto parsed = document.parse_json(message);
    if (!parsed) return salvage(message, parsed.error(), document);
    if (parsed->type() != Type::array) return take_packet(*parsed);
    for (const View packet : parsed->items()) take_packet(packet);
  }

  // Each packet is judged by itself. The faults that no answer tells of share one #error.
  void salvage(std::string_view message, const Error& error, Document& document) {
    size_t faults = 0;
    size_t told = 0;
    for (const std::string_view text : packets_in(message)) {
      const auto packet = document.parse_json(text);
      if (packet) {
        take_packet(*packet);
        continue;
      }
      ++faults;
      if (const Call call = call_in(text)) {
        refuse(call, packet.error());
        ++told;
      }
    }
    if (told == 0 || told < faults) send_event("#error", to_value(error));
  }

  void take_packet(View packet) {
    if (connection().is_closing()) return;
    const std::string_view event = packet["event"].text();
    const Call call = call_of(packet);
    if (!greeted_) {
      return event == "#handshake" ? shake_hands(packet["data"], call)
                                   : close(handshake_first, "Send #handshake first");
    }
    if (event == "#authenticate") return authenticate(packet["data"], call);
    if (event == "#removeAuthToken") return become_new_voter();
    if (event == "#disconnect") return close(websocket::normal_closure, "");
    handle_event(event, packet["data"], call);
  }

  void shake_hands(View data, Call call) {
    greeted_ = true;
    const View token = data["authToken"];
    Value status = token.is_null() ? Value::object({{"isAuthenticated", false}}) : sign_in(token.text());
    if (!caller.identity.voter) {
      if (!make_voter(call)) return;
      owe_token();
    }
    status.add("id", std::to_string(handle().origin)).add("pingTimeout", limits::ping_timeout_ms);
    Value packet = Value::object({{"data", status}});
    if (call) packet.add("rid", *call);
    send_packet(packet);
    out_.start_frame().append(ping_in_two);
    ping_ms_ = services_.loop.now_ms() + first_pong_patience_ms;
  }

  // The stock client wipes a token that arrives together with the handshake's answer, so the token waits for the
  // client's next message. A silent client gets it after a moment, and again if its pong shows that it was only slow.
  void owe_token() {
    new_token_ = NewToken::unsent;
    services_.loop.after(token_patience_ms, [&clients = services_.clients, own = handle()] {
      auto* session = static_cast<WebSession*>(clients.find(own));
      if (session == nullptr || session->new_token_ != NewToken::unsent) return;
      session->new_token_ = NewToken::unconfirmed;
      session->send_token();
    });
  }

  void authenticate(View token, Call call) {
    const Value status = sign_in(token.text());
    if (call) send_packet(Value::object({{"rid", *call}, {"data", status}}));
    reconsider_subscriptions();
  }

  Value sign_in(std::string_view token) {
    auto identity = services_.identities.read_token(token, wall_ms());
    Value status = Value::object({{"isAuthenticated", static_cast<bool>(identity)}});
    if (identity) {
      caller.identity = std::move(*identity);
    } else {
      status.add("authError", to_value(identity.error()).add("isBadToken", true));
    }
    return status;
  }

  bool make_voter(Call call) {
    const Refusal refusal = services_.admission.new_voter(caller, services_.loop.now_ms());
    if (refusal) {
      refuse(call, *refusal);
      close(try_later, "RateLimited: too many new voters from one address");
    } else {
      caller.identity = Identities::new_voter(wall_ms());
    }
    return !refusal;
  }

  void become_new_voter() {
    if (!make_voter({})) return;
    send_token();
    reconsider_subscriptions();
  }

  void send_token() {
    send_event("#setAuthToken", Value::object({{"token", services_.identities.token_for(caller.identity, wall_ms())}}));
  }

  // The handshakes of both versions are alike, so it pings in both until a pong tells which it is.
  void ping() {
    if (version_ != Version::one) out_.start_frame().append(ping_in_two);
    if (version_ != Version::two) out_.start_frame().append(ping_in_one);
    ping_ms_ = services_.loop.now_ms() + limits::ping_interval_ms;
  }

  void close(uint16_t code, std::string_view reason) {
    if (!connection().is_closing()) websocket::write_close(out_.start_frame(), code, reason);
    connection().close_after_sending();
  }

  // Has the connection look again at whether to read.
  void wake() { connection().output(); }

  void send_packet(const Value& packet) override { write_json(out_.start_packet(), packet); }

  Buffer& start_answer(int64_t call) {
    Buffer& out = out_.start_packet();
    out.append(R"({"rid":)");
    write_decimal(out, call);
    return out;
  }

  Connection& connection() const { return out_.connection(); }

  PacketWriter out_;
  int64_t heard_ms_;
  int64_t ping_ms_ = 0;
  websocket::Decoder decoder_;
  Version version_ = Version::unknown;
  bool greeted_ = false;
  NewToken new_token_ = NewToken::none;
};

}  // namespace

void upgrade_to_socket(HttpSession& session) {
  if (!websocket::accept(session)) return;
  Connection& connection = session.connection();
  auto socket = std::make_unique<WebSession>(connection, session.services());
  socket->caller = session.caller;
  connection.switch_to(std::move(socket));
}

}  // namespace plenum
