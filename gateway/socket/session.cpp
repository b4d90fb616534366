#include "gateway/socket/session.h"

#include "common/event_loop.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "gateway/channels/channels.h"
#include "gateway/socket/status.h"

namespace plenum {
namespace {

constexpr int64_t confirm_after_ms = 5000;
// Each change of identity costs work for every subscription.
constexpr size_t most_reconsidered_a_second = 5 * limits::subscriptions_per_client;

}  // namespace

Client::Call Session::call_of(View packet) {
  const View number = packet["cid"];
  return number.type() == Type::integer ? Call(number.integer()) : std::nullopt;
}

void Session::handle_event(std::string_view event, View data, Call call) {
  if (event == "#publish") return services_.channels.publish(*this, call, data["channel"].text(), data["data"]);
  if (event == "#subscribe") return subscribe(data, call);
  if (event == "#status") return report_status(call);
  if (event != "#unsubscribe") {
    return refuse(call, refused<Code::invalid_input, "unknownEvent",
                                "Unknown event {event:q}. Use #publish, #subscribe or #unsubscribe.">(event));
  }
  drop(data.text());
  answer(call, 0, {});
}

void Session::send_event(std::string_view event, Value data) {
  send_packet(Value::object({{"event", event}}).add("data", std::move(data)));
}

void Session::resume_subscriptions() {
  for (const Entry& entry : entries_) {
    if (entry.subscription) entry.subscription->resume();
  }
}

size_t Session::subscription_bytes() const {
  size_t bytes = 0;
  for (const Entry& entry : entries_) bytes += entry.subscription ? entry.subscription->held_bytes() : 0;
  return bytes;
}

void Session::reconsider_subscriptions() {
  reconsidered_ += entries_.size();
  if (reconsidered_ > most_reconsidered_a_second) return cut_off();
  for (Entry& entry : entries_) {
    if (!entry.refused && !entry.subscription->reconsider()) {
      kick_out(entry, refused<Code::forbidden, "grantLost", "This needs a grant that you no longer have.">());
    }
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.refused; });
}

void Session::confirm_overdue(int64_t now_ms) {
  reconsidered_ = 0;
  for (Entry& entry : entries_) {
    if (entry.call && now_ms >= entry.asked_ms + confirm_after_ms) answer(std::exchange(entry.call, {}), 0, {});
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.refused; });
}

void Session::report_status(Call call) {
  if (!caller.is_admin())
    return refuse(call, refused<Code::forbidden, "adminOnly", "Only an admin may ask for the server's status.">());
  answer(call, 0, Packed(gateway_status(services_)));
}

// Subscribing again replaces the subscription, and starts it afresh.
void Session::subscribe(View data, Call call) {
  const std::string_view channel = data["channel"].text();
  drop(channel);
  if (entries_.size() >= limits::subscriptions_per_client) {
    return refuse(call, refused<Code::too_large, "tooManySubscriptions", "At most {most} subscriptions on one socket.">(
                            limits::subscriptions_per_client));
  }
  entries_.push_back({std::string(channel), nullptr, call, services_.loop.now_ms()});
  auto subscription = services_.channels.subscribe(
      *this, channel, data["data"],
      [this, name = std::string(channel)](const Refusal& refusal) { settle(name, refusal); });
  if (subscription) {
    entries_.back().subscription = std::move(*subscription);
  } else {
    entries_.pop_back();
    refuse(call, subscription.error());
  }
}

// Also those that were refused.
void Session::drop(std::string_view channel) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.refused || entry.channel == channel; });
}

// A refused subscription is only marked here, because its channel is in the middle of a call.
void Session::settle(std::string_view channel, const Refusal& refusal) {
  Entry& entry = *find(channel);
  const Call call = std::exchange(entry.call, {});
  if (!refusal) return answer(call, 0, {});
  if (!call) return kick_out(entry, *refusal);
  entry.refused = true;
  refuse(call, *refusal);
}

void Session::kick_out(Entry& entry, const Error& why) {
  entry.refused = true;
  send_event("#kickOut", to_value(why).add("channel", entry.channel));
}

Session::Entry* Session::find(std::string_view channel) {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    if (entry->channel == channel) return &*entry;
  }
  return nullptr;
}

}  // namespace plenum
