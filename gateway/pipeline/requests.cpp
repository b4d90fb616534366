#include "gateway/pipeline/requests.h"

#include "common/limits.h"
#include "common/refusal.h"
#include "gateway/limits/admission.h"
#include "kinds/access.h"
#include "kinds/home/codes.h"
#include "kinds/registry.h"
#include "kinds/routes.h"

namespace plenum {
namespace {

uint8_t rights_of(const Caller& caller, std::string_view target) {
  const Account* account = caller.identity.account.get();
  if (account == nullptr) return caller.local ? bus::right::exempt : 0;
  return bus::right::exempt | (account->admin ? bus::right::admin : 0) |
         (caller.sees_all_of(target) ? bus::right::sees_all : 0) | bus::right_to_derive(account->name);
}

bus::RawHead head_of(const Caller& caller, bus::Origin origin, const Request& request) {
  return {request.route,
          request.target,
          origin,
          rights_of(caller, request.target),
          caller.identity.voter,
          caller.identity.since_ms,
          caller.address.view(),
          request.host_key};
}

// A key of the wrong type must fail as a wrong key, not pass as none.
std::string_view key_in(View value) { return value.is_null() || value.type() == Type::text ? value.text() : "?"; }

}  // namespace

Requests::Requests(Clients& clients, const Secret& secret, std::string base_url, Wires wires)
    : clients_(clients),
      secret_(secret),
      base_url_(std::move(base_url)),
      wires_(std::move(wires)),
      writes_(incarnation_, bus::Lane::writes, lane_wires()),
      reads_(incarnation_, bus::Lane::reads, lane_wires()),
      queues_({clients, reads_, writes_, wires_.admission, wires_.now_ms, lane_wires().answer}) {}

Sequencer::Wires Requests::lane_wires() {
  return {wires_.to_validator, wires_.to_storage, [this](Ticket& ticket, View answer) { finish(ticket, answer); }};
}

void Requests::vote(Client& client, Client::Call call, View message) {
  const KindRoute* route = vote_route();
  const std::string_view id_field = route->route->vote_field;
  Request request{route->number};
  request.body = take_envelope(message, id_field, request);
  if (request.target.empty()) {
    return refuse(
        client, call, request,
        refused<Code::invalid_input, "badEnvelope", "A ballot is an object whose {field} is an id.">(id_field));
  }
  submit(client, call, route, request);
}

void Requests::put(Client& client, Client::Call call, View message) {
  using namespace shape;
  static const Shape envelope = object({{"method", string(), is::required},
                                        {"path", string(), is::required},
                                        {"body", any()},
                                        {"msgId", any()},
                                        {"hostKey", any()}});
  const Request request{
      .body = message["body"], .message_id = message["msgId"], .host_key = key_in(message["hostKey"])};
  if (const auto checked = checker_.check(envelope, message); !checked)
    return refuse(client, call, request, checked.error());
  write(client, call, message["method"].text(), message["path"].text(), request);
}

void Requests::get(Client& client, Client::Call call, View message) {
  Request request;
  request.body = take_envelope(message, "node", request);
  if (request.target.empty() && message["query"].is_null()) {
    return refuse(client, call, request,
                  refused<Code::invalid_input, "badEnvelope", "A read on poll/get is {\"node\": ID}.">());
  }
  if (message["query"].text().starts_with('_')) {
    return refuse(client, call, request,
                  refused<Code::forbidden, "privateQuery", "Queries that start with _ are the server's own.">());
  }
  if (message["query"].text() == "code") return look_up_code(client, call, message["code"].text());
  submit(client, call, nullptr, request);
}

// Unlike GET /api/codes, this keeps a personal code out of any proxy's log.
void Requests::look_up_code(Client& client, Client::Call call, std::string_view typed) {
  ++client.unanswered;
  read_as(client.caller, "", home::code_lookup(secret_, typed), [this, handle = client.handle(), call](View answer) {
    Ticket ticket{handle, call};
    finish(ticket, answer);
  });
}

void Requests::write(Client& client, Client::Call call, std::string_view method, std::string_view path,
                     Request request) {
  if (method == "PUT" && path == bus::derived_path) {
    request.route = bus::derived_route;
    return submit(client, call, nullptr, request);
  }
  if (const KindRoute* route = write_route(method, path)) {
    request.route = route->number;
    request.target = *match_path(route->route->pattern, path);
    request.body = take_envelope(request.body, "", request);
    return submit(client, call, route, request);
  }
  refuse(client, call, request,
         refused<Code::not_found, "noRoute", "There is no route {route:q}.">(std::string(method) + ' ' +
                                                                             std::string(path)));
}

void Requests::read_as(const Caller& caller, std::string_view host_key, const Value& message, AnswerHandler then) {
  if (message["query"].text() == home::code_query && wires_.admission != nullptr) {
    // It is judged when the answer comes, so that guesses which are on their way together can't pass the limit.
    then = [this, caller, then = std::move(then)](View answer) {
      const Refusal refusal = bus::error_in(answer);
      const bool is_wrong = refusal && refusal->code == Code::not_found;
      const Refusal excess = wires_.admission->guess(caller, is_wrong, answer["code"].text(), wires_.now_ms());
      excess ? then(bus::packed_error(*excess)) : then(answer);
    };
  }
  submit_read(caller.payer(), head_of(caller, 0, {.target = message["node"].text(), .host_key = host_key}), message,
              std::move(then));
}

// Never refused for load: subscriptions, which are bounded, depend on it.
void Requests::read(const Value& message, AnswerHandler then, const Payer& payer, Interest interest) {
  submit_read(payer, {.target = message["node"].text(), .rights = bus::right::gateway | bus::right::sees_all}, message,
              std::move(then), std::move(interest));
}

int64_t Requests::pump() {
  const auto pump_all = [&] {
    return std::min({queues_.pump(), writes_.pump(wires_.now_ms()), reads_.pump(wires_.now_ms())});
  };
  const int64_t wake_ms = pump_all();
  // A batch that has expired has made room for what waits.
  return queues_.waiting_reads() + queues_.waiting_writes() > 0 ? pump_all() : wake_ms;
}

bool Requests::is_crowded() const {
  return writes_.unanswered() >= limits::unanswered_in_all || writes_.queued_bytes() >= limits::queued_bytes / 4;
}

bool Requests::should_pause(const Client& client) const {
  return client.unanswered >= (is_crowded() ? 1 : limits::unanswered_per_client);
}

void Requests::finish_read(const NamedQuery* query, Value& answer) const {
  if (query->finish != nullptr) query->finish(answer, base_url_);
}

// Moves the id, the msgId and the host key into `request`, and returns the rest, which lasts until the next call.
View Requests::take_envelope(View message, std::string_view id_field, Request& request) {
  if (message.type() != Type::object) return message;
  stripped_.assign(1, *message.token());
  stripped_[0].size = 0;
  for (const auto member : message.members()) {
    if (member.key == id_field && !id_field.empty()) {
      request.target = member.value.text();
    } else if (member.key == "msgId") {
      request.message_id = member.value;
    } else if (member.key == "hostKey") {
      request.host_key = key_in(member.value);
    } else {
      for (const Token* token = member.value.token() - 1; token != member.value.token()->next(); ++token) {
        stripped_.push_back(*token);
      }
      ++stripped_[0].size;
    }
  }
  stripped_[0].integer = static_cast<int64_t>(stripped_.size() - 1);
  return View(stripped_.data());
}

void Requests::refuse(Client& client, Client::Call call, const Request& request, const Error& error) const {
  if (!request.message_id.text().empty()) {
    wires_.replied(client.caller.identity.voter, request.message_id.text(), bus::packed_error(error));
  }
  client.refuse(call, error);
}

void Requests::submit(Client& client, Client::Call call, const KindRoute* route, const Request& request) {
  if (request.target.size() > limits::node_id_bytes) return refuse(client, call, request, no_such(request.target));
  const bool is_read = request.route == bus::read_route;
  const bool waits = is_read || (route != nullptr && (!route->route->is_light || client.waiting_writes > 0));
  if (!waits && writes_.is_full()) return refuse(client, call, request, overloaded());
  const int64_t now_ms = wires_.now_ms();
  if (Admission* admission = route != nullptr ? wires_.admission : nullptr) {
    Refusal refusal =
        waits ? Refusal() : admission->room_for(client.caller, *route->route, request.host_key, request.body, now_ms);
    if (!refusal) refusal = admission->write(client.caller, *route->route, request.host_key, now_ms);
    if (refusal) return refuse(client, call, request, *refusal);
  }
  Ticket ticket{client.handle(), call, route};
  const NamedQuery* query = is_read ? query_of(request.target, request.body["query"].text()) : nullptr;
  if (query != nullptr && query->finish == nullptr) query = nullptr;
  if (!request.message_id.is_null() || query != nullptr || (route != nullptr && route->route->finish != nullptr)) {
    ticket.details = std::make_unique<Ticket::Details>();
    ticket.details->query = query;
    ticket.details->voter = client.caller.identity.voter;
    ticket.details->message_id = request.message_id.text();
    if (route != nullptr && route->route->finish != nullptr) ticket.details->target = request.target;
  }
  ++client.unanswered;
  if (wires_.submitted) wires_.submitted(request, client.handle().origin);
  const bus::RawHead head = head_of(client.caller, client.handle().origin, request);
  if (!waits) return writes_.submit(head, request.message_id, request.body, std::move(ticket), now_ms);
  if (is_read) return queues_.read(client.caller.payer(), head, request.message_id, request.body, std::move(ticket));
  queues_.write(client.caller, head, request.message_id, request.body, std::move(ticket));
}

void Requests::submit_read(const Payer& payer, bus::RawHead head, const Value& message, AnswerHandler then,
                           Interest interest) {
  head.target = head.target.substr(0, limits::node_id_bytes);
  Ticket ticket{.details = std::make_unique<Ticket::Details>(Ticket::Details{std::move(then)})};
  queues_.read(payer, head, {}, Packed(message), std::move(ticket), std::move(interest));
}

void Requests::finish(Ticket& ticket, View answer) {
  const auto pass_on = [&](View whole) {
    if (ticket.details && ticket.details->then) return ticket.details->then(whole);
    if (Client* client = clients_.find(ticket.client)) {
      --client->unanswered;
      if (const Refusal refusal = bus::error_in(whole)) {
        client->refuse(ticket.call, *refusal);
      } else {
        client->answer(ticket.call, ticket.route != nullptr ? ticket.route->route->status : 200, whole);
      }
    }
    if (ticket.details && !ticket.details->message_id.empty()) {
      wires_.replied(ticket.details->voter, ticket.details->message_id, whole);
    }
  };
  const WriteRoute* route = ticket.route != nullptr ? ticket.route->route : nullptr;
  const bool incomplete = route != nullptr ? route->finish != nullptr || route->need == Need::creation
                                           : ticket.details && ticket.details->query != nullptr;
  if (!incomplete || answer.type() != Type::object) return pass_on(answer);
  pass_on(Packed(completed(ticket, answer)));
}

Value Requests::completed(const Ticket& ticket, View answer) const {
  Value whole(answer);
  if (ticket.route == nullptr) {
    finish_read(ticket.details->query, whole);
    return whole;
  }
  const WriteRoute& route = *ticket.route->route;
  const std::string item(route.need == Need::creation ? answer["id"].text() : item_of(ticket.details->target));
  if (route.need == Need::creation) {
    whole.set("hostKey", make_host_key(secret_, {item, Role::host})).set("url", item_url(base_url_, item));
  }
  Finishing finishing{whole, item, secret_, base_url_};
  if (route.finish != nullptr) route.finish(finishing);
  return whole;
}

}  // namespace plenum
