// poll/presence/:id. Every gateway holds who is on each item, learns of the others' sockets by gossip, and sends its
// own subscribers merged updates.
#pragma once

#include <list>
#include <unordered_map>

#include "gateway/channels/gossip.h"
#include "gateway/pipeline/requests.h"

namespace plenum {

constexpr std::string_view presence_prefix = "poll/presence/";

class Presence final : private Gossip::Subject {
 public:
  Presence(Requests& requests, Gossip& gossip, const Secret& secret);
  ~Presence() override;

  Result<std::unique_ptr<Subscription>> subscribe(Client& client, std::string_view item, View host_key,
                                                  bool lists_members, Subscription::Ready ready);
  Refusal set_state(const Client& client, std::string_view item, View state);
  // Sends the updates that are due. Returns when it next wants to.
  int64_t send_due(int64_t now_ms);

 private:
  class Seat;
  struct Crowd;

  void hear(Gossip::GatewayId from, View packed) override;
  void forget(Gossip::GatewayId gateway) override;
  void retell() override;

  Crowd& crowd_on(std::string_view item);
  void check_item(Crowd& crowd, const Payer& payer);
  void tell(const Crowd& crowd, const Pseudonym& member);
  // It may have something to send, or be empty.
  void stir(Crowd& crowd);
  static int64_t send_due(Crowd& crowd, int64_t now_ms);

  Requests& requests_;
  Gossip& gossip_;
  Secret secret_;
  std::map<std::string, std::unique_ptr<Crowd>, std::less<>> crowds_;
  std::vector<Crowd*> stirred_;
};

}  // namespace plenum
