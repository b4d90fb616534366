#include "gateway/limits/admission.h"

namespace plenum {
namespace {

constexpr int64_t additions_per_item = 10;
constexpr int64_t recount_interval_ms = 100;
constexpr int created_status = 201;

bool is_exempt(const Caller& caller) { return caller.local || caller.identity.account; }

// A bucket's name has the size of an address.
std::string sender_named(std::string_view name) {
  return std::string(digest_of(name).view().substr(0, sizeof(IpAddress)));
}

// At the cap, hosts can still close, moderate and delete.
bool adds_content(const WriteRoute& route) {
  return route.method != "DELETE" && (route.need == Need::voter || route.status == created_status);
}

}  // namespace

Admission::Admission(const Settings& settings, const Secret& secret, const Clients& clients)
    : secret_(secret),
      clients_(clients),
      anyone_creates_(settings.anyone_creates),
      most_connections_(settings.address_connections),
      voters_{Buckets(settings.address_voters), "new voters from one address"},
      address_writes_{Buckets(settings.address_writes), "writes from one address"},
      voter_writes_{Buckets(settings.voter_writes), "writes by one voter"},
      relays_{Buckets(settings.address_relays), "relayed writes from one address"},
      key_writes_{Buckets(settings.voter_writes), "changes with one key"},
      host_writes_{Buckets(settings.voter_writes), "changes by the hosts of one item"},
      items_{Buckets(settings.address_items), "new items from one address"},
      additions_{Buckets({settings.address_items.count * additions_per_item, settings.address_items.period_seconds}),
                 "additions by hosts at one address"},
      guesses_{Buckets(settings.address_guesses), "wrong codes from one address"} {}

Refusal Admission::Limit::check(std::string_view sender, int64_t now_ms) const {
  const int64_t wait_ms = buckets.wait_ms(sender, now_ms);
  if (wait_ms == 0) return {};
  return Error{Code::rate_limited,
               "Too many " + std::string(what) + ": at most " + std::to_string(buckets.rate().count) + " in " +
                   std::to_string(buckets.rate().period_seconds) + " seconds. Try again shortly.",
               wait_ms};
}

Refusal Admission::Limit::take(std::string_view sender, int64_t now_ms) {
  Refusal refusal = check(sender, now_ms);
  if (!refusal) buckets.spend(sender, now_ms);
  return refusal;
}

// Changes are counted by item and role, so that neither a neighbour nor a moderator can lock a host out.
std::pair<Admission::Limit*, std::string> Admission::shared_limit(const Caller& caller, const WriteRoute& route,
                                                                  std::string_view host_key) {
  if (route.status == created_status) return {&additions_, std::string(caller.address.view())};
  return {&host_writes_, sender_named(item_and_role_of(host_key))};
}

std::function<void(int64_t)> Admission::charge_once_accepted(const Caller& caller, const WriteRoute& route,
                                                             std::string_view host_key) {
  if (is_exempt(caller) || !is_genuine(host_key)) return nullptr;
  return [shared = shared_limit(caller, route, host_key)](int64_t now_ms) {
    shared.first->buckets.spend(shared.second, now_ms);
  };
}

Refusal Admission::check_write(const Caller& caller, const WriteRoute& route, std::string_view host_key,
                               int64_t now_ms) {
  if (route.need == Need::creation && !anyone_creates_ && !caller.identity.account) {
    return refused(Code::forbidden, "accountsOnly",
                   "On this server only accounts may create items. Ask its operator for a token.");
  }
  if (storage_full_ && adds_content(route)) {
    return refused(Code::unavailable, "storageFull", "The server has reached its storage limit. Nothing was written.");
  }
  if (is_exempt(caller)) return {};
  const std::string_view address = caller.address.view();
  if (route.need == Need::creation) return items_.take(address, now_ms);
  if (is_genuine(host_key)) {
    if (route.need == Need::voter) return relays_.take(address, now_ms);
    const auto [limit, sharers] = shared_limit(caller, route, host_key);
    if (Refusal refusal = limit->check(sharers, now_ms)) return refusal;
    return key_writes_.take(sender_named(host_key), now_ms);
  }
  if (Refusal refusal = address_writes_.check(address, now_ms)) return refusal;
  if (caller.identity.voter) {
    if (Refusal refusal = voter_writes_.take(caller.identity.voter.view(), now_ms)) return refusal;
  }
  address_writes_.buckets.spend(address, now_ms);
  return {};
}

bool Admission::is_genuine(std::string_view host_key) {
  if (host_key.empty()) return false;
  if (equal_in_constant_time(host_key, genuine_key_)) return true;
  if (!read_host_key(secret_, host_key)) return false;
  genuine_key_ = host_key;
  return true;
}

Refusal Admission::new_voter(const Caller& caller, int64_t now_ms) {
  return is_exempt(caller) ? Refusal() : voters_.take(caller.address.view(), now_ms);
}

Refusal Admission::guess(const Caller& caller, bool is_wrong, int64_t now_ms) {
  if (is_exempt(caller)) return {};
  return is_wrong ? guesses_.take(caller.address.view(), now_ms) : guesses_.check(caller.address.view(), now_ms);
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
  return {Code::rate_limited,
          "Too many connections from one address: at most " + std::to_string(most_connections_) + '.', 1000};
}

void Admission::recount_connections(int64_t now_ms) {
  recounted_ms_ = now_ms;
  connections_.clear();
  clients_.for_each([this](const Client& client) {
    if (client.caller.address && !client.caller.local) ++connections_[std::string(client.caller.address.view())];
  });
}

void Admission::sweep(int64_t now_ms) {
  for (Limit* limit : {&voters_, &address_writes_, &voter_writes_, &relays_, &key_writes_, &host_writes_, &items_,
                       &additions_, &guesses_}) {
    limit->buckets.sweep(now_ms);
  }
  if (!connections_.empty()) recount_connections(now_ms);
}

}  // namespace plenum
