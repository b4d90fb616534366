#include "gateway/socket/bus_session.h"

#include <algorithm>

#include "common/event_loop.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "common/text.h"
#include "gateway/socket/session.h"

namespace plenum {
namespace {

// Derived nodes are larger than anything that a browser may send.
constexpr size_t most_message_bytes = limits::queued_bytes / 4;

// Unlike JSON, msgpack promises nothing about its text, and a browser closes a socket that brings it invalid UTF-8.
bool holds_only_utf8(View packet) {
  return std::all_of(packet.token(), packet.token()->next(), [](const Token& token) {
    return token.type != Type::text || is_utf8({token.data, token.size});
  });
}

class BusSession final : public PeerSession, public Session {
 public:
  BusSession(Peer& peer, Services& services) : Session(services), peer_(peer) { caller.identity = peer.identity; }

  void receive(std::string_view packets) override {
    if (packets.size() > most_message_bytes) {
      return send_event(
          "#error", to_value(refused<Code::too_large, "tooManyBytes", "At most {most} bytes.">(most_message_bytes)));
    }
    const auto parsed = document_.parse_msgpack(packets);
    if (!parsed) return send_event("#error", to_value(parsed.error()));
    if (parsed->type() != Type::array) handle(*parsed);
    for (const View packet : parsed->items()) handle(packet);
  }

  void flush() override {
    confirm_overdue(services_.loop.now_ms());
    if (count_ == 0) return;
    if (peer_.send({Packer().array(count_).packed(queued_.view()).view()})) {
      queued_.clear();
      count_ = 0;
      resume_subscriptions();
    }
    if (queued_.size() > limits::bus_message_bytes / 2) cut_off();
  }

  void answer(Call call, int /*http_status*/, View answer) override {
    if (call) next_packet().object(2).text("rid").integer(*call).text("data").value(answer);
  }
  void refuse(Call call, const Error& error) override {
    if (call) next_packet().object(2).text("rid").integer(*call).text("error").value(to_value(error));
  }
  void deliver(const Publication& publication) override { next_packet().packed(publication.packet_msgpack()); }
  bool is_slow() const override { return queued_.size() >= limits::slow_reader_bytes; }
  void cut_off() override { peer_.gone = true; }

 private:
  void handle(View packet) {
    if (!holds_only_utf8(packet))
      return refuse(call_of(packet), refused<Code::invalid_input, "notUtf8", "Text must be valid UTF-8.">());
    handle_event(packet["event"].text(), packet["data"], call_of(packet));
  }
  void send_packet(const Value& packet) override { next_packet().value(packet); }
  Packer& next_packet() {
    ++count_;
    return queued_;
  }

  Peer& peer_;
  Document document_;
  Packer queued_;
  size_t count_ = 0;
};

}  // namespace

std::unique_ptr<PeerSession> open_bus_session(Peer& peer, Services& services) {
  return std::make_unique<BusSession>(peer, services);
}

}  // namespace plenum
