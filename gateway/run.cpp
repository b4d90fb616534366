#include "gateway/run.h"

#include <csignal>
#include <system_error>

#include "common/clock.h"
#include "common/limits.h"
#include "common/log.h"
#include "gateway/channels/channels.h"
#include "gateway/folder_watch.h"
#include "gateway/http/address_rules.h"
#include "gateway/http/http_session.h"
#include "gateway/limits/admission.h"
#include "gateway/limits/errands.h"
#include "gateway/net/address.h"
#include "gateway/net/server.h"
#include "gateway/operations/metrics_page.h"
#include "gateway/operations/retention.h"
#include "gateway/pipeline/bus_server.h"
#include "gateway/socket/bus_session.h"

namespace plenum {
namespace {

constexpr int64_t account_check_ms = 500;
constexpr int64_t sweep_ms = 10'000;
// To exit while a client is still sending resets its connection, which can cost it the last answers.
constexpr int64_t goodbye_ms = 500;

Descriptor lock_gateway(const Settings& settings) {
  const std::string name = "gateway-" + std::to_string(settings.gateway_index);
  Descriptor lock = try_lock_file(settings.data + "/run/" + name + ".lock");
  if (!lock) throw std::runtime_error("another " + name + " is using " + settings.data);
  return lock;
}

// The members are in the order in which they depend on each other: sessions, in the server and the router, go first.
class Gateway {
 public:
  Gateway(EventLoop& loop, const Settings& settings)
      : loop_(loop),
        settings_(settings),
        lock_(lock_gateway(settings)),
        secret_(load_secret(settings.data)),
        base_url_(base_url_of(settings)),
        addresses_(settings),
        identities_(secret_, load_accounts(settings.data)),
        admission_(settings, secret_, clients_),
        requests_(
            clients_, secret_, base_url_,
            {[this](std::string_view batch) { return router_.to_validator(batch); },
             [this](uint64_t settled_below, std::string_view batch) {
               return router_.to_storage(settled_below, batch);
             },
             [this](const VoterId& voter, std::string_view message_id, View answer) {
               channels_.copies().answered(voter, message_id, answer);
             },
             [this] { return loop_.now_ms(); },
             [this](const Request& request, bus::Origin origin) { channels_.copies().submitted(request, origin); },
             &admission_}),
        nodes_(requests_, secret_, !settings.bus_listen.empty() || !settings.nats.empty()),
        channels_(requests_, nodes_, secret_, [this](std::string_view gossip) { router_.to_other_gateways(gossip); }),
        errands_(loop),
        services_{settings,    secret_,   base_url_, addresses_, loop,     clients_,
                  identities_, requests_, router_,   channels_,  errands_, admission_},
        router_(requests_, {[this] { return loop_.now_ms(); }, wall_ms},
                {.news = [this](const bus::News& news, bool missed) { channels_.take_news(news, missed); },
                 .validated = [this](std::string_view batch) { channels_.copies().validated(batch); },
                 .gossip = [this](std::string_view message) { channels_.gossip().receive(message); },
                 .open_session = [this](Peer& peer) { return open_bus_session(peer, services_); }}),
        bus_server_(loop, settings, identities_, router_),
        server_(
            loop, settings, secret_,
            [this](Connection& connection) { return std::make_unique<HttpSession>(connection, services_); },
            [this] { return requests_.is_crowded(); }) {
    loop.each_turn([this] { return finish_turn(); });
    loop.every(limits::heartbeat_ms, [this] { channels_.gossip().beat(); });
    loop.every(account_check_ms, [this] { reload_accounts(); });
    loop.every(sweep_ms, [this] { admission_.sweep(loop_.now_ms()); });
    start_metrics(services_);
    loop.on_signal({SIGTERM, SIGINT}, [this] {
      if (phase_ != Phase::serving) return;
      server_.stop_reading();
      phase_ = Phase::answering;
    });
  }

 private:
  enum class Phase { serving, answering, leaving };

  // Batches leave first, so that the workers run while this writes to sockets.
  int64_t finish_turn() {
    server_.take_turns();
    channels_.pump(loop_.now_ms());
    admission_.set_storage_full(router_.is_storage_full());
    router_.pump();
    const bool busy = requests_.is_writing() || server_.has_more_input();
    const int64_t update_ms = nodes_.send_due(busy, [this] { server_.send_queued(); });
    server_.finish_turn();
    const int64_t wake_ms = std::min({update_ms, channels_.pump(loop_.now_ms()), router_.pump()});
    if (phase_ == Phase::answering && !requests_.is_writing() && !server_.owes_answers()) {
      phase_ = Phase::leaving;
      server_.shut_down();
      loop_.after(goodbye_ms, [this] { loop_.stop(); });
    }
    if (phase_ == Phase::leaving && !server_.has_connections()) loop_.stop();
    return server_.has_work() ? 0 : wake_ms;
  }

  void reload_accounts() {
    try {
      if (!identities_.replace_accounts(load_accounts(settings_.data))) return;
    } catch (const std::system_error& failure) {
      return log::warn("accounts not reloaded", {{"reason", failure.what()}});  // as when no descriptor is left
    }
    clients_.for_each([this](Client& client) {
      if (!identities_.is_current(client.caller.identity)) client.cut_off();
    });
  }

  EventLoop& loop_;
  const Settings& settings_;
  Descriptor lock_;
  Secret secret_;
  std::string base_url_;
  AddressRules addresses_;
  Identities identities_;
  Descriptor accounts_watch_ = watch_folder(loop_, settings_.data + "/accounts", [this] { reload_accounts(); });
  Clients clients_;
  Admission admission_;
  Requests requests_;
  Nodes nodes_;
  Channels channels_;
  Errands errands_;
  Services services_;
  Retention retention_{services_};
  Router router_;
  BusServer bus_server_;
  Server server_;
  Phase phase_ = Phase::serving;
};

}  // namespace

void run_gateway(EventLoop& loop, const Settings& settings) {
  Gateway gateway(loop, settings);
  loop.run();
}

}  // namespace plenum
