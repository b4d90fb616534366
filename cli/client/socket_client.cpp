#include "cli/client/socket_client.h"

#include "common/json.h"

namespace plenum {
namespace {

std::string channel_of(const std::string& node) { return "poll/nodes/" + node; }

}  // namespace

void SocketClient::open(const std::string& token, Then then) {
  socket_ = std::make_unique<WebSocket>(remote_, "/socketcluster/",
                                        WebSocket::Listener{[this](std::string_view message) { take_message(message); },
                                                            [this](const Fault& fault) { fail(fault); }});
  call("#handshake", Value::object({{"authToken", token.empty() ? Value() : Value(token)}}), std::move(then));
}

void SocketClient::close() {
  socket_.reset();
  calls_.clear();
  channels_.clear();
}

void SocketClient::publish(std::string_view channel, Value data, Then then) {
  call("#publish", Value::object({{"channel", channel}, {"data", std::move(data)}}), std::move(then));
}

void SocketClient::subscribe(const std::string& channel, Value data, Then on_message) {
  if (!socket_) return;
  channels_[channel] = std::move(on_message);
  Value request = Value::object({{"channel", channel}});
  if (!data.is_null()) request.add("data", std::move(data));
  call("#subscribe", std::move(request), nullptr);
}

void SocketClient::watch(const std::string& node, Then on_change, Value data) {
  subscribe(channel_of(node), std::move(data),
            [fields = std::make_shared<Value>(), on_change = std::move(on_change)](const Value& message) {
              if (message["snapshot"].flag()) *fields = Value::object();
              fields->patch(message["fields"]);
              if (on_change) on_change(*fields);
            });
}

void SocketClient::unwatch(const std::string& node) {
  channels_.erase(channel_of(node));
  call("#unsubscribe", channel_of(node), nullptr);
}

void SocketClient::call(std::string_view event, Value data, Then then) {
  if (!socket_) return;
  const int64_t number = ++last_call_;
  calls_[number] = std::move(then);
  socket_->send(to_json(Value::object({{"event", event}, {"data", std::move(data)}, {"cid", number}})));
  remote_.after(patience_ms, [this, number] {
    if (calls_.contains(number)) fail(Fault::of_silence());
  });
}

void SocketClient::take_message(std::string_view message) {
  if (message.empty()) return socket_->send("");  // a ping
  const auto parsed = from_json(message);
  if (!parsed) return;
  if (parsed->type() != Type::array) return take_packet(*parsed);
  for (const Value& packet : parsed->items()) take_packet(packet);
}

// A callback may close the client, so each is run from a copy.
void SocketClient::take_packet(const Value& packet) {
  if (!socket_) return;
  const Value& data = packet["data"];
  const std::string_view event = packet["event"].text();
  if (event == "#kickOut" || event == "#error") return fail(Fault::of_refusal(data));
  if (!packet["error"].is_null()) return fail(Fault::of_refusal(packet["error"]));
  if (event == "#publish") {
    const auto channel = channels_.find(data["channel"].text());
    if (channel != channels_.end() && channel->second) Then(channel->second)(data["data"]);
  } else if (const auto answered = calls_.extract(packet["rid"].integer()); answered && answered.mapped()) {
    answered.mapped()(data);
  }
}

void SocketClient::fail(const Fault& fault) {
  close();
  on_fault_(fault);
}

}  // namespace plenum
