#include "validator/validator.h"

#include "common/encoding.h"
#include "common/limits.h"
#include "common/metrics.h"
#include "common/refusal.h"
#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr metrics::Metric checked{metrics::Sort::counter, "checked_requests_total", "Requests that were validated"};
constexpr metrics::Metric failed{metrics::Sort::counter, "invalid_requests_total", "Those of them that failed"};

constexpr size_t most_cached_items = 10'000;

}  // namespace

Validator::Validator(const Secret& secret, const Signer& signer, Accounts accounts)
    : secret_(secret), signer_(signer), accounts_(std::move(accounts)), memo_key_(secret.derive_short("memo")) {
  checked.add(0);
  failed.add(0);
}

Validator::Checked Validator::check(std::string_view raw_batch, int64_t time_ms, std::string_view seed) {
  auto [header, raw_requests] = bus::read<bus::RawBatch>(document_.unpack(raw_batch));
  header.time_ms = time_ms;
  header.seed = seed;

  requests_.clear();
  sending_.namers = nullptr;  // what is left of the last batch points into it
  bus::ListWriter<bus::RefusedRequest> refusals;
  for (bus::RequestReader request(raw_requests); request.next();) {
    if (request.has_new_head) sending_.refusal = take_head(request.head);
    if (const Refusal refusal =
            sending_.refusal ? sending_.refusal : add_request(request.message_id, request.body, seed)) {
      refusals.add({request.place, bus::Any::of(*refusal)});
    }
  }

  checked.add(static_cast<double>(raw_requests.size()));
  failed.add(static_cast<double>(refusals.size()));
  bus::pack(scratch_.clear(), bus::SignedBatch{header, requests_});
  return {bus::packed(bus::Verdict{header.lane, header.counter, refusals}), bus::sign_batch(signer_, scratch_.view())};
}

Refusal Validator::take_head(const bus::RawHead& next) {
  const bus::RawHead before = std::exchange(sending_.raw, next);
  const bus::RawHead& raw = sending_.raw;
  sending_.packed = false;
  sending_.route = write_route(raw.route);
  bus::SignedHead& head = sending_.head;
  const bool same_names = sending_.namers != nullptr && before.voter == raw.voter && before.address == raw.address &&
                          item_of(before.target) == item_of(raw.target);
  if (!same_names) {
    sending_.namers = &namers_for(item_of(raw.target));
    head.voter = raw.voter ? sending_.namers->voter.name(raw.voter.view()) : Pseudonym();
    head.address = sending_.namers->address.name<AddressTag>(raw.address);
  }
  head = {raw.route, raw.target, raw.origin, raw.rights, head.voter, raw.voter_since_ms, head.address};
  if (!raw.host_key.empty()) {
    auto claim = read_host_key(secret_, raw.host_key);
    if (!claim && !raw.voter && sending_.route != nullptr && sending_.route->route->need == Need::voter) {
      return refused<Code::unauthorized, "badBearer",
                     "This is neither a voter's token nor a host key of this server.">();
    }
    if (!claim) return wrong_key();
    head.claim = std::move(*claim);
  }
  return check_caller();
}

Refusal Validator::check_caller() const {
  const bus::RawHead& raw = sending_.raw;
  if (raw.route == bus::read_route || raw.route == bus::derived_route) return {};
  if (sending_.route == nullptr)
    return refused<Code::not_found, "unknownRoute", "This server's validator does not know that route.">();
  const Need need = sending_.route->route->need;
  if (need == Need::creation) return {};
  if (kind_of(raw.target) != sending_.route->kind) return no_such(raw.target);
  if (raw.voter || !raw.host_key.empty()) return {};
  if (need == Need::voter) return token_needed();
  return refused<Code::unauthorized, "keyNeeded", "This needs the host key, as Authorization: Bearer or as hostKey.">();
}

Refusal Validator::add_request(View message_id, View body, std::string_view seed) {
  if (!message_id.is_null()) {
    if (Refusal refusal = check_message_id(message_id)) return refusal;
  }
  body_.clear();
  if (Refusal refusal = sanitise(body)) return refusal;

  const bool has_memo = !message_id.is_null() && sending_.route != nullptr;
  const bus::Memo memo = has_memo ? memo_for(message_id.text()) : bus::Memo();
  const auto add = [&](const bus::Any& head) {
    requests_.add({head, has_memo ? bus::Any::of(memo) : bus::Any(), bus::Any::of(bus::PackedValue{body_.view()})});
  };
  if (sending_.route != nullptr && sending_.route->route->need == Need::creation) {
    const Digest randomness = secret_.derive("item id", {seed, to_key(requests_.bytes())});
    const std::string id = new_item_id(sending_.route->kind->declared.id_prefix, randomness);
    bus::SignedHead head = sending_.head;
    head.target = id;
    add(bus::Any::of(head));
  } else {
    add(std::exchange(sending_.packed, true) ? bus::Any() : bus::Any::of(sending_.head));
  }
  return {};
}

Refusal Validator::check_message_id(View message_id) const {
  const size_t length = message_id.type() == Type::text ? count_characters(message_id.text()) : 0;
  if (length == 0 || length > limits::message_id_characters) {
    return refused<Code::invalid_input, "badMsgId", "msgId (Idempotency-Key) must be text of 1 to {most} characters.">(
        limits::message_id_characters);
  }
  const bool scoped = sending_.raw.voter || !sending_.raw.host_key.empty();
  if (!scoped && sending_.route != nullptr && length < limits::unscoped_message_id_characters) {
    return refused<Code::invalid_input, "guessableMsgId",
                   "Without a token or a host key, msgId (Idempotency-Key) needs at least {least} characters, so that "
                   "no one else can guess it.">(limits::unscoped_message_id_characters);
  }
  return {};
}

Refusal Validator::sanitise(View body) {
  const bus::RawHead& raw = sending_.raw;
  if (raw.route == bus::derived_route) return check_derived(body);
  if (raw.route == bus::read_route) {
    const NamedQuery* query = body["query"].is_null() ? nullptr : query_of(raw.target, body["query"].text());
    const bool prepares = query != nullptr && query->prepare != nullptr;
    body_.object(body.size() + 1)
        .text("_prepared")
        .value(prepares ? query->prepare(secret_, item_of(raw.target), body) : Value());
    for (const auto member : body.members()) body_.text(member.key).value(member.value);
    return {};
  }
  const WriteRoute& route = *sending_.route->route;
  const auto checked_body = checker_.check(route.body, body);
  if (!checked_body) return checked_body.error();
  if (route.pack == nullptr) {
    body_.value(*checked_body);
    return {};
  }
  const bool has_key = !raw.host_key.empty() || (raw.rights & bus::right::admin) != 0;
  Validation validation{*checked_body, body_, secret_, item_of(raw.target), raw.voter, has_key, sending_.namers->relay};
  return route.pack(validation);
}

Refusal Validator::check_derived(View body) {
  const auto stage = bus::stage_with(sending_.raw.rights);
  const auto account = stage ? accounts_.find(name_of(*stage)) : accounts_.end();
  const auto [nodes, signature] = bus::read<bus::SignedDerived>(body);
  const bool genuine =
      account != accounts_.end() && verify_signature(account->second->public_key, digest_of(nodes).view(), signature);
  if (!genuine)
    return refused<Code::forbidden, "notThatStage",
                   "Only the tabulator and the indexer write derived nodes, signed.">();
  if (const auto parsed = Document().parse_msgpack(nodes); !parsed) return parsed.error();
  body_.packed(nodes);
  return {};
}

bus::Memo Validator::memo_for(std::string_view message_id) {
  const bus::RawHead& raw = sending_.raw;
  scratch_.clear().text(raw.host_key.empty() ? raw.voter.view() : raw.host_key).text(message_id);
  bus::Memo memo{bus::Memo::Key::from(short_hash(memo_key_, scratch_.view()).view())};
  scratch_.clear().natural(raw.route).text(raw.target).packed(body_.view());
  memo.check = bus::Memo::Check::from(short_hash(memo_key_, scratch_.view()).view().substr(0, sizeof memo.check));
  return memo;
}

const Validator::Namers& Validator::namers_for(std::string_view item) {
  if (const auto found = namers_.find(item); found != namers_.end()) return found->second;
  if (namers_.size() >= most_cached_items) namers_.clear();
  const Namers namers{{secret_, voter_purpose, item}, {secret_, "address", item}, {secret_, "relay", item}};
  return namers_.emplace(item, namers).first->second;
}

}  // namespace plenum
