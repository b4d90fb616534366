// What one gateway lets each caller do, and how often: rates, connections, who creates items, and the storage cap.
// Accounts and the operator's own machine skip the rates. It has no sockets, and time is an input.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "gateway/client.h"
#include "gateway/limits/buckets.h"
#include "kinds/write.h"

namespace plenum {

class Admission {
 public:
  Admission(const Settings& settings, const Secret& secret, const Clients& clients);

  // Each counts what it admits, and nothing that it refuses.
  Refusal write(const Caller& caller, const WriteRoute& route, std::string_view host_key, int64_t now_ms) {
    if (caller.local && !storage_full_ && route.need != Need::creation) return {};
    return check_write(caller, route, host_key, now_ms);
  }
  // A host's write also counts against what other keys share, but only once storage has accepted it: a gateway can't
  // tell that a key is revoked. Null if there is nothing to count.
  std::function<void(int64_t now_ms)> charge_once_accepted(const Caller& caller, const WriteRoute& route,
                                                           std::string_view host_key);
  Refusal new_voter(const Caller& caller, int64_t now_ms);

  // Counts a wrong join code. Past the limit a right one is refused too, or guessing would go on.
  Refusal guess(const Caller& caller, bool is_wrong, int64_t now_ms);

  // Counts a client that has just been given its address, and returns how far over its limit that address is.
  int64_t count_connection(const Caller& caller, int64_t now_ms);
  Error too_many_connections() const;

  void set_storage_full(bool full) { storage_full_ = full; }
  // Call it every few seconds.
  void sweep(int64_t now_ms);

 private:
  struct Limit {
    Buckets buckets;
    std::string_view what;

    Refusal check(std::string_view sender, int64_t now_ms) const;
    Refusal take(std::string_view sender, int64_t now_ms);
  };

  Refusal check_write(const Caller& caller, const WriteRoute& route, std::string_view host_key, int64_t now_ms);
  std::pair<Limit*, std::string> shared_limit(const Caller& caller, const WriteRoute& route, std::string_view host_key);
  bool is_genuine(std::string_view host_key);
  void recount_connections(int64_t now_ms);

  Secret secret_;
  const Clients& clients_;
  bool anyone_creates_;
  int64_t most_connections_;
  bool storage_full_ = false;
  Limit voters_;
  Limit address_writes_;
  Limit voter_writes_;
  Limit relays_;
  Limit key_writes_;
  Limit host_writes_;
  Limit items_;
  Limit additions_;
  Limit guesses_;
  std::string genuine_key_;  // the last one seen, since a relay sends thousands of ballots under one
  // By address. Closing a connection lowers nothing here: an address that seems to be at its limit is counted afresh.
  std::map<std::string, int64_t, std::less<>> connections_;
  int64_t recounted_ms_ = 0;
};

}  // namespace plenum
