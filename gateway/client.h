// Anything that makes requests or subscribes: a WebSocket, an HTTP connection or a worker on the bus.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bus/answers.h"
#include "common/value.h"
#include "gateway/caller.h"

namespace plenum {

// One message on one channel. Each encoding is made once, however many clients get it.
class Publication {
 public:
  Publication(std::string channel, Value data) : channel_(std::move(channel)), data_(std::move(data)) {}

  const Value& data() const { return data_; }
  std::string_view data_json() const;
  // As a SocketCluster #publish packet.
  std::string_view packet_json() const;
  std::string_view packet_msgpack() const;

 private:
  std::string channel_;
  Value data_;
  mutable std::string packet_json_;
  mutable size_t data_offset_ = 0;
  mutable std::string packet_msgpack_;
};

// A client's place on a channel, which ends when this is destroyed.
class Subscription {
 public:
  // Called when the subscription holds, or with the reason that it does not, or does no longer.
  using Ready = std::function<void(const Refusal&)>;

  virtual ~Subscription() = default;
  // The client was slow, and has room again.
  virtual void resume() {}
  // The client has signed in as someone else. False if the subscription is no longer allowed.
  virtual bool reconsider() { return true; }
  // Roughly, with its share of what it keeps alive together with others.
  virtual size_t held_bytes() const { return 256; }
};

class Client;

// Finds clients by number, so that an answer can outlive its client.
class Clients {
 public:
  struct Handle {
    uint32_t slot = 0;
    bus::Origin origin = 0;
  };

  Clients();
  Handle add(Client& client);
  void remove(Handle handle);
  Client* find(Handle handle) const;
  // `visit` must not add or remove any.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (Client* client : slots_) {
      if (client != nullptr) visit(*client);
    }
  }

 private:
  std::vector<Client*> slots_;
  std::vector<uint32_t> free_slots_;
  bus::Origin last_origin_;
};

// No call here destroys a client or a subscription: that waits for the end of the turn.
class Client {
 public:
  explicit Client(Clients& clients) : clients_(clients), handle_(clients.add(*this)) {
    caller.connection = handle_.origin;
  }
  Client(const Client&) = delete;
  virtual ~Client() { clients_.remove(handle_); }

  // `call` is the client's own number for a request, or none if it wants no answer.
  using Call = std::optional<int64_t>;
  virtual void answer(Call call, int http_status, View answer) = 0;
  virtual void refuse(Call call, const Error& error) = 0;
  virtual void deliver(const Publication& publication) = 0;
  // A slow client is skipped by updates, until it calls `resume` on its subscriptions.
  virtual bool is_slow() const = 0;
  // Its account has been revoked or changed, or it is too far behind. It may connect again.
  virtual void cut_off() = 0;

  Clients::Handle handle() const { return handle_; }

  Caller caller;
  uint32_t unanswered = 0;
  // Of its requests that wait for their turn.
  uint32_t waiting_writes = 0;
  size_t waiting_bytes = 0;

 private:
  Clients& clients_;
  Clients::Handle handle_;
};

inline Client* Clients::find(Handle handle) const {
  Client* client = handle.slot < slots_.size() ? slots_[handle.slot] : nullptr;
  return client != nullptr && client->handle().origin == handle.origin ? client : nullptr;
}

}  // namespace plenum
