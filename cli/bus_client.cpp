#include "cli/bus_client.h"

#include "cli/account.h"
#include "common/limits.h"
#include "common/packer.h"

namespace plenum {
namespace {

// The gateways are those that have made a socket, whatever `up` was told.
Settings for_local_gateways(const Settings& given, const std::string& account) {
  require_outside_account(given.data, account);
  Settings settings{.data = given.data};
  while (path_exists(settings.data + "/run/gateway-" + std::to_string(settings.gateways) + ".sock")) {
    ++settings.gateways;
  }
  make_private_folder(settings.data + "/run");
  return settings;
}

[[noreturn]] void throw_refusal(const Value& error) {
  throw std::runtime_error(std::string(error["name"].text()) + ": " + std::string(error["message"].text()));
}

}  // namespace

BusClient::BusClient(const Settings& settings, const std::string& account)
    : settings_(for_local_gateways(settings, account)),
      account_(account),
      links_(loop_, settings_, account,
             {.message =
                  [this](size_t /*gateway*/, const bus::Frames& frames) {
                    const Value packets = frames.size() == 1 ? from_msgpack(frames[0]) : Value();
                    for (const Value& packet : packets.items()) receive(packet);
                  },
              .changed = [this](size_t gateway) { changed(gateway); }}) {}

void BusClient::run() {
  loop_.after(limits::peer_silence_ms, [this] {
    if (!was_linked_) throw std::runtime_error("No server answered on " + settings_.data + ": start plenum up");
  });
  loop_.run();
}

void BusClient::call(size_t gateway, std::string_view event, const Value& data, Then then) {
  const int64_t number = ++last_call_;
  calls_.emplace(number, std::move(then));
  links_.send(gateway, {to_msgpack(Value::object({{"event", event}, {"data", data}, {"cid", number}}))});
  loop_.after(limits::answer_timeout_ms + limits::peer_silence_ms, [this, number] {
    if (calls_.contains(number)) {
      throw std::runtime_error("Timeout: the server did not answer. A write may still land.");
    }
  });
}

void BusClient::receive(const Value& packet) {
  const std::string_view event = packet["event"].text();
  if (event == "#publish") return on_message(packet["data"]["data"]);
  if (event == "#kickOut" || event == "#error") throw_refusal(packet["data"]);
  if (!packet["error"].is_null()) throw_refusal(packet["error"]);
  if (auto call = calls_.extract(packet["rid"].integer())) call.mapped()(packet["data"]);
}

// A gateway falls silent on an account that has been revoked.
void BusClient::changed(size_t gateway) {
  require_outside_account(settings_.data, account_);
  was_linked_ = true;
  on_change(gateway);
}

Value publish_once(const Settings& settings, const std::string& account, std::string_view channel, const Value& data) {
  BusClient client(settings, account);
  std::optional<Value> answer;
  bool sent = false;
  client.on_change = [&](size_t gateway) {
    if (!client.links().is_alive(gateway) || std::exchange(sent, true)) return;
    client.call(gateway, "#publish", Value::object({{"channel", channel}, {"data", data}}), [&](const Value& given) {
      answer = given;
      client.stop();
    });
  };
  client.run();
  if (!answer) throw std::runtime_error("stopped before the answer came");
  return *answer;
}

}  // namespace plenum
