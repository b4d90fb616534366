// What one gateway lets each caller do, and how often: rates, connections, who creates items, and the storage cap.
// Accounts and the operator's own machine skip the rates. It has no sockets, and time is an input.
#pragma once

#include <map>
#include <string>

#include "gateway/client.h"
#include "gateway/limits/allowance.h"
#include "kinds/write.h"

namespace plenum {

class Admission {
 public:
  Admission(const Settings& settings, const Secret& secret, const Clients& clients);

  // Each counts what it admits, and nothing that it refuses.
  Refusal write(const Caller& caller, const WriteRoute& route, std::string_view host_key, int64_t now_ms) {
    if (caller.local && route.need != Need::creation) return {};
    return check_write(caller, route, host_key, now_ms);
  }
  Refusal new_voter(const Caller& caller, int64_t now_ms);

  // Asked as a write is passed on, which may be later: is there room for what it adds?
  Refusal room_for(const Caller& caller, const WriteRoute& route, std::string_view host_key, View body, int64_t now_ms);
  // Counts what a write turned out to add. That holds up only the same route from the same address.
  void charge(const Caller& caller, const WriteRoute& route, std::string_view host_key, const bus::Cost& cost,
              int64_t now_ms);

  // Counts a wrong code. Past the limit a right one is refused too, or guessing would go on, unless it is a room's
  // `join_code` that someone at the address has entered before.
  Refusal guess(const Caller& caller, bool is_wrong, std::string_view join_code, int64_t now_ms);

  // Counts a client that has just been given its address, and returns how far over its limit that address is.
  int64_t count_connection(const Caller& caller, int64_t now_ms);
  Error too_many_connections() const;

  void set_storage_full(bool full) { storage_full_ = full; }
  // Call it every few seconds.
  void sweep(int64_t now_ms);

 private:
  Refusal check_write(const Caller& caller, const WriteRoute& route, std::string_view host_key, int64_t now_ms);
  bool is_genuine(std::string_view host_key);
  void recount_connections(int64_t now_ms);

  Secret secret_;
  const Clients& clients_;
  bool anyone_creates_;
  int64_t most_connections_;
  int64_t bytes_per_addition_;
  bool storage_full_ = false;
  Buckets sender_writes_;  // of a voter, or of a key
  Allowance voters_;
  Allowance writes_;
  Allowance relays_;
  Allowance items_;
  Allowance additions_;
  Allowance bulk_;
  Allowance guesses_;
  std::map<std::string, int64_t> known_codes_;  // an address and a code, and when they were last seen together
  std::string genuine_key_;                     // the last one seen, since a relay sends thousands of ballots under one
  VoterId genuine_sender_;
  // By address. Closing a connection lowers nothing here: an address that seems to be at its limit is counted afresh.
  std::map<std::string, int64_t, std::less<>> connections_;
  int64_t recounted_ms_ = 0;
};

}  // namespace plenum
