#include "storage/replica/nats.h"

#include <nats/nats.h>

#include <atomic>
#include <csignal>
#include <list>
#include <stdexcept>

#include "common/encoding.h"
#include "common/log.h"

namespace plenum::replica {
namespace {

constexpr int64_t patience_ms = 1000;
constexpr int64_t reconnect_ms = 100;
constexpr int unanswered_pings = 2;
constexpr size_t most_queued_bytes = 64 * 1024 * 1024;

void check(natsStatus status, const std::string& what) {
  if (status != NATS_OK) throw std::runtime_error(what + ": " + nats_GetLastError(nullptr));
}

// It reconnects for ever, so only a refusal closes it.
void require_open(natsConnection* connection) {
  if (natsConnection_IsClosed(connection)) {
    throw std::runtime_error("cannot sign in to NATS: check the password and, with TLS, the certificate and --nats-ca");
  }
}

std::unique_ptr<natsOptions, void (*)(natsOptions*)> options_for(const Settings& settings,
                                                                 const std::string& password) {
  natsOptions* options = nullptr;
  check(natsOptions_Create(&options), "cannot start the NATS client");
  std::unique_ptr<natsOptions, void (*)(natsOptions*)> owned(options, natsOptions_Destroy);
  std::vector<const char*> urls;
  urls.reserve(settings.nats.size());
  for (const std::string& url : settings.nats) urls.push_back(url.c_str());
  check(natsOptions_SetServers(options, urls.data(), static_cast<int>(urls.size())), "cannot use --nats");
  if (!settings.nats_ca.empty()) {
    check(natsOptions_SetSecure(options, true), "cannot use TLS");
    check(natsOptions_LoadCATrustedCertificates(options, settings.nats_ca.c_str()), "cannot use " + settings.nats_ca);
  }
  natsOptions_SetUserInfo(options, nats_user, password.c_str());
  natsOptions_SetNoRandomize(options, true);
  natsOptions_SetIgnoreDiscoveredServers(options, true);
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetTimeout(options, patience_ms);
  natsOptions_SetWriteDeadline(options, patience_ms);
  natsOptions_SetPingInterval(options, patience_ms);
  natsOptions_SetMaxPingsOut(options, unanswered_pings);
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetReconnectWait(options, reconnect_ms);
  natsOptions_SetReconnectJitter(options, reconnect_ms, reconnect_ms);
  // A write must not wait out a long outage in a buffer and land when its sender has long given up.
  natsOptions_SetReconnectBufSize(options, 1);
  natsOptions_SetRetryOnFailedConnect(
      options, true, [](natsConnection*, void*) {}, nullptr);
  natsOptions_SetErrorHandler(
      options,
      [](natsConnection*, natsSubscription*, natsStatus status, void*) {
        log::warn("NATS reports an error", {{"reason", natsStatus_GetText(status)}});
      },
      nullptr);
  return owned;
}

}  // namespace

std::string nats_password(const Secret& secret) { return to_hex(secret.derive("nats password").view()); }

struct Nats::State : std::enable_shared_from_this<State> {
  struct Subscription {
    State& state;
    Handler handler;
    natsSubscription* handle = nullptr;
  };

  explicit State(EventLoop& event_loop) : loop(event_loop) {}

  // Runs on one of the library's threads. It copies, since the loop may hold a task after the library has closed.
  static void receive(natsConnection*, natsSubscription*, natsMsg* received, void* closure) {
    const std::unique_ptr<natsMsg, void (*)(natsMsg*)> owned(received, natsMsg_Destroy);
    Subscription& subscription = *static_cast<Subscription*>(closure);
    State& state = subscription.state;
    if (state.queued_bytes >= most_queued_bytes) return;
    const char* position = nullptr;
    if (natsMsgHeader_Get(received, "Nats-Sequence", &position) != NATS_OK) position = "0";
    Message message{natsMsg_GetSubject(received),
                    {natsMsg_GetData(received), static_cast<size_t>(natsMsg_GetDataLength(received))},
                    static_cast<uint64_t>(from_decimal(position).value_or(0))};
    state.queued_bytes += message.data.size();
    state.loop.post([weak = state.weak_from_this(), &subscription, message = std::move(message)] {
      const auto alive = weak.lock();
      if (!alive) return;
      alive->queued_bytes -= message.data.size();
      subscription.handler(message);
    });
  }

  EventLoop& loop;
  natsConnection* connection = nullptr;
  std::list<Subscription> subscriptions;
  std::atomic<size_t> queued_bytes = 0;
};

Nats::Nats(EventLoop& loop, const Settings& settings, const std::string& password)
    : state_(std::make_shared<State>(loop)) {
  std::signal(SIGPIPE, SIG_IGN);
  const natsStatus status = natsConnection_Connect(&state_->connection, options_for(settings, password).get());
  if (status != NATS_NOT_YET_CONNECTED) check(status, "cannot connect to NATS");
}

// Waits for the library's threads, which use the state.
Nats::~Nats() {
  natsConnection_Close(state_->connection);
  for (const auto& subscription : state_->subscriptions) natsSubscription_Destroy(subscription.handle);
  natsConnection_Destroy(state_->connection);
  nats_CloseAndWait(2 * patience_ms);
}

void Nats::subscribe(const std::string& subject, Handler handler) {
  auto& subscription = state_->subscriptions.emplace_back(State::Subscription{*state_, std::move(handler)});
  const natsStatus status = natsConnection_Subscribe(&subscription.handle, state_->connection, subject.c_str(),
                                                     State::receive, &subscription);
  require_open(state_->connection);
  check(status, "cannot subscribe to " + subject);
}

void Nats::publish(const std::string& subject, std::string_view data, const std::string& reply_subject) {
  require_open(state_->connection);
  if (natsConnection_Status(state_->connection) != NATS_CONN_STATUS_CONNECTED) return;
  const natsStatus status = natsConnection_PublishRequest(state_->connection, subject.c_str(), reply_subject.c_str(),
                                                          data.data(), static_cast<int>(data.size()));
  if (status == NATS_MAX_PAYLOAD) throw std::runtime_error("the NATS server's max_payload must be at least 1MB");
}

std::string Nats::trouble() const {
  if (natsConnection_Status(state_->connection) == NATS_CONN_STATUS_CONNECTED) return "";
  const char* text = nullptr;
  const natsStatus status = natsConnection_GetLastError(state_->connection, &text);
  return status == NATS_OK ? "no NATS server answers, or none accepts this password" : natsStatus_GetText(status);
}

}  // namespace plenum::replica
