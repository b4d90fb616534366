#include "gateway/channels/copies.h"

#include <array>

#include "common/encoding.h"
#include "common/limits.h"
#include "common/refusal.h"
#include "common/text.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr std::string_view answer_prefix = "poll/@";

// The topics of one of the three channels that take requests.
struct RequestTopics {
  explicit RequestTopics(const std::string& channel)
      : raw{channel, "admin"}, granted{channel + "/validated", "granted"}, anyone{granted.channel, "anyone"} {}
  Topic raw;
  Topic granted;
  Topic anyone;
};

const std::array<RequestTopics, 3>& all_topics() {
  static const std::array topics{RequestTopics("poll/vote"), RequestTopics("poll/put"), RequestTopics("poll/get")};
  return topics;
}

const RequestTopics& topics_of(uint32_t route) {
  return all_topics()[route == vote_route()->number ? 0 : route == bus::read_route ? 2 : 1];
}

// A request in the shape that its channel takes.
Value as_published(uint32_t route, std::string_view target, Value body) {
  if (route == bus::read_route || route == vote_route()->number) {
    if (body.type() != Type::object) body = Value::object();
    if (!target.empty()) body.set(route == bus::read_route ? "node" : vote_route()->route->vote_field, target);
    return body;
  }
  const KindRoute* known = write_route(route);
  const std::string path = known != nullptr ? fill_path(known->route->pattern, target) : std::string(bus::derived_path);
  Value message = Value::object({{"method", known != nullptr ? known->route->method : "PUT"}, {"path", path}});
  return std::move(message.add("body", std::move(body)));
}

// Stages read through poll/get too, with queries that no client may make.
bool is_internal(uint32_t route, View body) {
  const std::string_view query = route == bus::read_route ? body["query"].text() : "";
  return query.starts_with('#') || query.starts_with('_');
}

std::optional<std::string> admins_only(const Caller& caller, std::string_view /*channel*/) {
  return caller.is_admin() ? std::optional<std::string>("admin") : std::nullopt;
}

std::optional<std::string> by_grant_or_public(const Caller& caller, std::string_view channel) {
  return caller.is_granted(channel) ? "granted" : "anyone";
}

std::optional<std::string> each_voter_apart(const Caller& caller, std::string_view /*channel*/) {
  return std::string(caller.identity.voter.view());
}

}  // namespace

Topics::Rule Copies::rule_for(std::string_view channel) {
  for (const RequestTopics& topics : all_topics()) {
    if (channel == topics.raw.channel) return admins_only;
    if (channel == topics.granted.channel) return by_grant_or_public;
  }
  if (!channel.starts_with(answer_prefix)) return nullptr;
  const size_t length = count_characters(channel.substr(answer_prefix.size()));
  return length > 0 && length <= limits::message_id_characters ? each_voter_apart : nullptr;
}

void Copies::copy_raw(const Request& request, bus::Origin origin) {
  const Topic& topic = topics_of(request.route).raw;
  if (!topics_.is_heard(topic) || is_internal(request.route, request.body)) return;
  Value message = as_published(request.route, request.target, Value(request.body));
  if (!request.message_id.is_null()) message.set("msgId", Value(request.message_id));
  topics_.publish(topic, std::move(message), origin);
}

void Copies::validated(std::string_view signed_batch) {
  const auto is_heard = [&](const RequestTopics& topics) { return topics_.is_heard(topics.granted); };
  if (std::none_of(all_topics().begin(), all_topics().end(), is_heard)) return;
  const std::string_view packed = bus::without_signature(signed_batch);
  const auto batch = bus::read<bus::SignedBatch>(document_.unpack(packed));
  const Value seal =
      Value::object({{"stamp", batch.header.time_ms},
                     {"batch", to_hex(digest_of(packed).view())},
                     {"signature", to_hex(signed_batch.substr(0, signed_batch.size() - packed.size()))}});
  for (bus::RequestReader request(batch.requests); request.next();) {
    const bus::SignedHead& head = request.head;
    const KindRoute* route = write_route(head.route);
    const View body = request.body;
    const RequestTopics& topics = topics_of(head.route);
    if (!is_heard(topics) || is_internal(head.route, body)) continue;
    const bool is_packed = route != nullptr && route->route->spell != nullptr;
    Value message = as_published(head.route, head.target, is_packed ? route->route->spell(body) : Value(body));
    const bool relayed = is_packed && !message["voter"].is_null();
    if (head.voter && !relayed) message.set("voter", Value::bytes(head.voter.view()));
    message.patch(seal);
    topics_.publish(topics.granted, std::move(message), head.origin);
  }
}

// Every gateway gets storage's news, so these are not passed on to the others.
void Copies::announced(const bus::News& news) {
  if (topics_.is_idle()) return;
  for (const auto [route, node, body] : news.announcements) {
    const Topic& topic = topics_of(route).anyone;
    if (topics_.is_heard(topic)) topics_.publish_here(topic, as_published(route, node, Value(body)));
  }
}

void Copies::answered(const VoterId& voter, std::string_view message_id, View answer) {
  if (topics_.is_idle() || !voter) return;
  const Topic topic{std::string(answer_prefix).append(message_id), std::string(voter.view())};
  if (!topics_.is_heard(topic)) return;
  const Refusal refusal = bus::error_in(answer);
  topics_.publish(topic, refusal ? Value::object({{"error", to_value(*refusal)}}) : Value(answer), 0);
}

}  // namespace plenum
