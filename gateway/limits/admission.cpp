#include "gateway/limits/admission.h"

#include "common/refusal.h"

namespace plenum {
namespace {

constexpr int64_t additions_per_item = 10;
constexpr int64_t recount_interval_ms = 100;
constexpr int created_status = 201;
constexpr int64_t known_code_ms = 24 * 60 * 60 * 1000;
constexpr size_t most_known_codes = 100'000;

template <typename Name>
Name named(std::string_view name) {
  return Name::from(digest_of(name).view().substr(0, sizeof(Name)));
}

// A key pays by itself, on whatever connection it comes.
Payer payer_of(const Caller& caller, std::string_view host_key) {
  return host_key.empty() ? caller.own_payer() : Payer{caller.address, named<VoterId>(host_key)};
}

Payer bulk_payer_of(const Caller& caller, const WriteRoute& route, std::string_view host_key) {
  const std::string address = std::string(caller.address.view()).append(route.method).append(route.pattern);
  return {named<IpAddress>(address), payer_of(caller, host_key).sender};
}

Rate additions_rate(const Settings& settings) {
  return {settings.address_items.count * additions_per_item, settings.address_items.period_seconds};
}

// Under a storage cap, so that an address's whole allowance is about a tenth of it.
int64_t bytes_per_addition(const Settings& settings) {
  constexpr int64_t least = 4 * 1024;
  constexpr int64_t most = 256 * 1024;
  const int64_t additions = additions_rate(settings).count;
  return settings.storage_bytes == 0 || additions == 0
             ? most
             : std::clamp(settings.storage_bytes / 10 / additions, least, most);
}

}  // namespace

Admission::Admission(const Settings& settings, const Secret& secret, const Clients& clients)
    : secret_(secret),
      clients_(clients),
      anyone_creates_(settings.anyone_creates),
      most_connections_(settings.address_connections),
      bytes_per_addition_(bytes_per_addition(settings)),
      sender_writes_(settings.voter_writes),
      voters_(settings.address_voters, "new voters from one address"),
      writes_(settings.address_writes, "writes from one address"),
      relays_(settings.address_relays, "relayed writes from one address"),
      items_(settings.address_items, "new items from one address"),
      additions_(additions_rate(settings), "additions by hosts at one address"),
      bulk_(additions_rate(settings), "items and large writes of this sort from one address"),
      guesses_(settings.address_guesses, "wrong codes from one address") {}

Refusal Admission::check_write(const Caller& caller, const WriteRoute& route, std::string_view host_key,
                               int64_t now_ms) {
  if (route.need == Need::creation && !anyone_creates_ && !caller.identity.account) {
    return refused<Code::forbidden, "accountsOnly",
                   "On this server only accounts may create items. Ask its operator for a token.">();
  }
  if (caller.is_exempt()) return {};
  if (route.need == Need::creation) return items_.take(caller.own_payer(), now_ms);
  const bool has_key = is_genuine(host_key);
  const Payer payer = has_key ? Payer{caller.address, genuine_sender_} : caller.own_payer();
  if (has_key && route.need == Need::voter) return relays_.take(payer, now_ms);
  const int64_t wait_ms = sender_writes_.wait_ms(payer.sender.view(), now_ms);
  if (wait_ms > 0)
    return too_many(has_key ? "changes with one key" : "writes by one voter", sender_writes_.rate(), wait_ms);
  Allowance* shared = !has_key ? &writes_ : route.status == created_status ? &additions_ : nullptr;
  if (Refusal refusal = shared != nullptr ? shared->take(payer, now_ms) : Refusal()) return refusal;
  sender_writes_.spend(payer.sender.view(), now_ms);
  return {};
}

Refusal Admission::room_for(const Caller& caller, const WriteRoute& route, std::string_view host_key, View body,
                            int64_t now_ms) {
  if (storage_full_ && route.method != "DELETE" && (route.adds == nullptr || route.adds(body))) {
    return refused<Code::unavailable, "storageFull",
                   "The server has reached its storage limit. Nothing was written.">();
  }
  if (route.is_light || caller.is_exempt()) return {};
  return bulk_.check(bulk_payer_of(caller, route, host_key), now_ms);
}

void Admission::charge(const Caller& caller, const WriteRoute& route, std::string_view host_key, const bus::Cost& cost,
                       int64_t now_ms) {
  const int64_t count = std::max<int64_t>(cost.items - 1, 0) + cost.bytes / bytes_per_addition_;
  if (count > 0 && !caller.is_exempt()) bulk_.spend(bulk_payer_of(caller, route, host_key), now_ms, count);
}

bool Admission::is_genuine(std::string_view host_key) {
  if (host_key.empty()) return false;
  if (equal_in_constant_time(host_key, genuine_key_)) return true;
  if (!read_host_key(secret_, host_key)) return false;
  genuine_key_ = host_key;
  genuine_sender_ = named<VoterId>(host_key);
  return true;
}

// By its connection, since the voter is what changes.
Refusal Admission::new_voter(const Caller& caller, int64_t now_ms) {
  return caller.is_exempt() ? Refusal() : voters_.take({caller.address, Caller::name_for(caller.connection)}, now_ms);
}

Refusal Admission::guess(const Caller& caller, bool is_wrong, std::string_view join_code, int64_t now_ms) {
  if (caller.is_exempt()) return {};
  if (is_wrong) return guesses_.take(caller.own_payer(), now_ms);
  const std::string pair = std::string(caller.address.view()).append(join_code);
  const bool is_known = known_codes_.contains(pair);
  Refusal refusal = is_known ? Refusal() : guesses_.check(caller.own_payer(), now_ms);
  if (!refusal && !join_code.empty() && (is_known || known_codes_.size() < most_known_codes))
    known_codes_[pair] = now_ms;
  return refusal;
}

int64_t Admission::count_connection(const Caller& caller, int64_t now_ms) {
  if (most_connections_ == 0 || caller.local) return 0;
  const std::string address(caller.address.view());
  if (++connections_[address] > most_connections_ && now_ms >= recounted_ms_ + recount_interval_ms) {
    recount_connections(now_ms);
  }
  return std::max<int64_t>(0, connections_[address] - most_connections_);
}

Error Admission::too_many_connections() const {
  return refused<Code::rate_limited, "tooManyConnections", "Too many connections from one address: at most {most}.">(
             most_connections_)
      .retry_after(1000);
}

void Admission::recount_connections(int64_t now_ms) {
  recounted_ms_ = now_ms;
  connections_.clear();
  clients_.for_each([this](const Client& client) {
    if (client.caller.address && !client.caller.local) ++connections_[std::string(client.caller.address.view())];
  });
}

void Admission::sweep(int64_t now_ms) {
  sender_writes_.sweep(now_ms);
  for (Allowance* allowance : {&voters_, &writes_, &relays_, &items_, &additions_, &bulk_, &guesses_})
    allowance->sweep(now_ms);
  std::erase_if(known_codes_, [&](const auto& known) { return known.second + known_code_ms < now_ms; });
  if (!connections_.empty()) recount_connections(now_ms);
}

}  // namespace plenum
