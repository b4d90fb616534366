// Publishing and subscribing by SocketCluster packets, whether they come as JSON on a WebSocket or as msgpack on the
// bus.
#pragma once

#include <string>
#include <vector>

#include "gateway/client.h"
#include "gateway/services.h"

namespace plenum {

class Session : public Client {
 public:
  explicit Session(Services& services) : Client(services.clients), services_(services) {}

 protected:
  static Call call_of(View packet);
  // Handles #publish, #subscribe, #unsubscribe and #status, and refuses any other event.
  void handle_event(std::string_view event, View data, Call call);
  virtual void send_packet(const Value& packet) = 0;
  void send_event(std::string_view event, Value data);

  void resume_subscriptions();
  size_t subscription_bytes() const;
  // After the identity has changed.
  void reconsider_subscriptions();
  // Confirms the subscriptions that still wait for a stage, before the client gives up on them.
  void confirm_overdue(int64_t now_ms);

  Services& services_;

 private:
  struct Entry {
    std::string channel;
    std::unique_ptr<Subscription> subscription;
    Call call;  // until it is answered
    int64_t asked_ms;
    bool refused = false;
  };

  void report_status(Call call);
  void subscribe(View data, Call call);
  void drop(std::string_view channel);
  void settle(std::string_view channel, const Refusal& refusal);
  void kick_out(Entry& entry, const Error& why);
  Entry* find(std::string_view channel);

  std::vector<Entry> entries_;
  size_t reconsidered_ = 0;  // since `confirm_overdue` last ran
};

}  // namespace plenum
