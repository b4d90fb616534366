#include "gateway/channels/channels.h"

#include "common/encoding.h"
#include "common/json.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "kinds/schema/checker.h"

namespace plenum {
namespace {

constexpr size_t most_own_channel_bytes = 200;

// Every name outside poll/ is for accounts' own use.
bool is_own_channel(std::string_view channel) {
  return !channel.empty() && channel.size() <= most_own_channel_bytes && !channel.starts_with("poll/");
}

std::optional<std::string> by_grant(const Caller& caller, std::string_view channel) {
  return caller.is_granted(channel) ? std::optional<std::string>("") : std::nullopt;
}

Result<std::string> tidy_seq(std::string_view text, std::string_view /*field*/) {
  if (from_decimal(text) >= 0) return std::string(text);
  return refused<Code::invalid_input, "badSince", "since must be a seq: a whole number from 0.">();
}

// `since` may be text, as it is when it comes straight from the header Plenum-Seq.
const Shape& subscription_options() {
  using namespace shape;
  static const Shape options = object({{"hostKey", any()},
                                       {"echo", flag(), 0, "", true},
                                       {"since", either({count(), spelled("seq", tidy_seq)})},
                                       {"members", flag(), 0, "", true}});
  return options;
}

std::optional<int64_t> seq_in(View since) {
  return since.type() == Type::integer ? since.integer() : from_decimal(since.text());
}

Error may_not_subscribe(std::string_view channel) {
  return refused<Code::forbidden, "channelForbidden",
                 "You may not subscribe to {channel:q}. Without a grant, use poll/nodes/ID, poll/presence/ID, "
                 "poll/@MSGID, poll/diff or a validated channel.">(channel);
}

}  // namespace

Channels::Channels(Requests& requests, Nodes& nodes, const Secret& secret,
                   std::function<void(std::string_view)> send_gossip)
    : requests_(requests),
      nodes_(nodes),
      gossip_(requests.incarnation(), std::move(send_gossip)),
      presence_(requests, gossip_, secret) {}

void Channels::publish(Client& client, Client::Call call, std::string_view channel, View message) {
  if (channel == "poll/vote") return requests_.vote(client, call, message);
  if (channel == "poll/put") return requests_.put(client, call, message);
  if (channel == "poll/get") return requests_.get(client, call, message);
  if (const Refusal refusal = publish_event(client, channel, message)) return client.refuse(call, *refusal);
  client.answer(call, 0, {});
}

// Diffs, nodes, answers and validated requests come only from the stages, never by a publish: not even an admin's.
Refusal Channels::publish_event(const Client& client, std::string_view channel, View message) {
  if (channel.starts_with(presence_prefix)) {
    return presence_.set_state(client, channel.substr(presence_prefix.size()), message);
  }
  const auto& account = client.caller.identity.account;
  if (!is_own_channel(channel) || !account || !account->may_publish(channel)) {
    return refused<Code::forbidden, "channelForbidden",
                   "You may not publish on {channel:q}. Use poll/vote, poll/put or poll/get.">(channel);
  }
  if (to_json(message).size() > limits::message_bytes) {
    return refused<Code::too_large, "tooManyBytes", "A message has at most {most} bytes.">(limits::message_bytes);
  }
  topics_.publish({std::string(channel), ""}, Value(message), client.handle().origin);
  return {};
}

Result<std::unique_ptr<Subscription>> Channels::subscribe(Client& client, std::string_view channel, View options,
                                                          Subscription::Ready ready) {
  thread_local Checker checker;
  const auto given = checker.check(subscription_options(), options);
  if (!given) return given.error();
  const Nodes::Options chosen{options["hostKey"], (*given)["echo"].flag(), seq_in((*given)["since"])};
  const bool lists_members = (*given)["members"].flag();

  if (channel.starts_with(nodes_prefix)) {
    return nodes_.subscribe(client, channel.substr(nodes_prefix.size()), chosen, std::move(ready));
  }
  if (channel.starts_with(presence_prefix)) {
    return presence_.subscribe(client, channel.substr(presence_prefix.size()), chosen.host_key, lists_members,
                               std::move(ready));
  }
  if (channel == diff_channel) return diffs_.subscribe(client, chosen.since, chosen.echo, std::move(ready));
  const Topics::Rule rule = is_own_channel(channel) ? by_grant : Copies::rule_for(channel);
  auto subscription = rule != nullptr ? topics_.subscribe(client, channel, rule, chosen.echo) : nullptr;
  if (!subscription) return may_not_subscribe(channel);
  ready({});
  return subscription;
}

void Channels::take_news(const bus::News& news, bool missed) {
  nodes_.take_news(news, missed);
  diffs_.take_news(news);
  copies_.announced(news);
}

int64_t Channels::pump(int64_t now_ms) {
  gossip_.flush();
  return std::min(diffs_.pump(now_ms), presence_.send_due(now_ms));
}

}  // namespace plenum
