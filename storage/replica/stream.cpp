#include "storage/replica/stream.h"

#include <absl/strings/str_join.h>

#include <array>
#include <charconv>

#include "common/encoding.h"
#include "common/json.h"
#include "common/log.h"
#include "common/metrics.h"

namespace plenum::replica {
namespace {

constexpr const char* stream_name = "PLENUM";
constexpr const char* append_subject = "plenum.append";
constexpr const char* stored_subject = "plenum.stored";
// Where deploy/cluster/nats-base.conf lets this account ask every server for its JetStream settings.
constexpr const char* settings_subject = "plenum.settings";
constexpr std::array<int, 3> oldest_syncing_version{2, 10, 23};

constexpr int copies = 3;
// An age limit would empty the stream of a cluster that has been switched off, and strand its replicas.
constexpr int64_t most_kept_messages = 1'000'000;
constexpr int64_t retry_ms = 250;
constexpr int64_t server_check_ms = 60'000;
constexpr int64_t copies_check_ms = 5000;
// The markers of an idle cluster come to this in under a minute.
constexpr int64_t most_lag_messages = 300;
constexpr Position fetched_at_once = 32;
constexpr size_t most_early_bytes = 32 * 1024 * 1024;

constexpr metrics::Metric live_copies{metrics::Sort::gauge, "stream_copies", "NATS servers that keep the stream"};

// JetStream's error codes.
constexpr int64_t no_such_message = 10037;
constexpr int64_t no_such_stream = 10059;

}  // namespace

bool can_sync(std::string_view version) {
  std::array<int, 3> numbers{};
  const char* end = version.data() + version.size();
  const char* at = version.data();
  for (int& number : numbers) {
    at = std::from_chars(at, end, number).ptr;
    if (at != end) ++at;
  }
  return numbers >= oldest_syncing_version;
}

Stream::Stream(EventLoop& loop, const Settings& settings, const Secret& secret, const Bookmark& bookmark, Handler next)
    : settings_(settings),
      bookmark_(bookmark),
      next_(std::move(next)),
      inbox_("_INBOX." + to_hex(random_bytes(sizeof(ShortDigest))) + '.'),
      wanted_(bookmark.reread_from),
      nats_(loop, settings, nats_password(secret)) {
  nats_.subscribe(inbox_ + '>', [this](const Nats::Message& reply) { take_reply(reply); });
  nats_.subscribe(stored_subject, [this](const Nats::Message& stored) { take_message(stored.position, stored.data); });
  loop.every(retry_ms, [this] { retry(); });
  loop.every(server_check_ms, [this] { check_servers(); });
  loop.every(copies_check_ms, [this] { request("INFO.", "copies", Value::object()); });
}

// The acknowledgement's subject says how far the stream was known to reach.
void Stream::append(std::string_view message) {
  if (step_ != Step::open) return;
  nats_.publish(append_subject, message, inbox_ + std::to_string(std::max(wanted_ - 1, bookmark_.position)));
}

std::string Stream::trouble() const {
  if (std::string trouble = nats_.trouble(); !trouble.empty()) return trouble;
  return trouble_.empty() ? "the stream has no leader, or this replica is catching up" : trouble_;
}

// An operation that ends in a dot is one of JetStream's on the stream.
void Stream::request(std::string_view operation, std::string_view reply, const Value& body) {
  const std::string subject(operation);
  nats_.publish(operation.ends_with('.') ? "$JS.API.STREAM." + subject + stream_name : subject, to_json(body),
                inbox_ + std::string(reply));
}

// Every server answers the ping for an account's connections, and says what version it is.
void Stream::check_servers() {
  if (!settings_.nats_test_cluster) request(settings_subject, "settings", Value::object());
  request("$SYS.REQ.ACCOUNT.PING.CONNZ", "server", Value::object());
}

void Stream::retry() {
  if (step_ == Step::checking_servers) return check_servers();
  if (step_ == Step::opening) return request("INFO.", "info", Value::object());
  if (std::exchange(wanted_before_, wanted_) != wanted_) return;
  asked_below_ = wanted_;
  fetch_missing();
}

void Stream::take_reply(const Nats::Message& reply) {
  const std::string_view name = std::string_view(reply.subject).substr(inbox_.size());
  const auto parsed = document_.parse_json(reply.data);
  if (name == "settings") return take_settings(parsed ? *parsed : View());
  if (!parsed) {  // an empty one says that nothing listens
    trouble_ = step_ == Step::open ? "" : "JetStream is not answering: is it enabled for this account?";
    return;
  }
  const View body = *parsed;
  if (name == "server") return take_server(body["server"]);
  if (name == "copies") return take_copies(body["cluster"]);
  if (!body["error"].is_null()) return take_error(name, body["error"]);
  trouble_.clear();
  if (name == "info") return take_info(body);
  if (name == "message") {
    auto message = from_base64(body["message"]["data"].text());
    if (!message) throw std::runtime_error("NATS sent a message that is not base64");
    return take_message(body["message"]["seq"].natural(), std::move(*message));
  }
  if (const auto known = from_decimal(name); known && body["seq"].integer() <= *known) {
    throw Disagreement("the stream has lost messages: it reached " + std::to_string(*known) + ", and has just given " +
                           std::to_string(body["seq"].integer()) + " to a new one",
                       true);
  }
}

void Stream::take_server(View server) {
  const std::string version(server["ver"].text());
  if (!can_sync(version) && !settings_.nats_test_cluster) {
    throw std::runtime_error("the NATS server " + in_quotes(server["name"].text()) + " is version " + version +
                             ", which acknowledges a write before it is on disk. Use 2.10.23 or later with "
                             "sync_interval: always, or set --nats-test-cluster if losing writes is no harm");
  }
  if (step_ == Step::checking_servers) step_ = Step::opening;
}

void Stream::take_settings(View reply) {
  if (reply.is_null()) {
    if (std::exchange(has_warned_of_settings_, true)) return;
    return log::warn("NATS sync_interval not checked", {{"reason", "this account lacks the import in nats-base.conf"}});
  }
  take_server(reply["server"]);
  const View config = reply["data"]["config"];
  if (config["store_dir"].present() && !config["sync_always"].flag()) {
    throw std::runtime_error("the NATS server " + in_quotes(reply["server"]["name"].text()) +
                             " acknowledges a write before it is on disk. Give it sync_interval: always, or set "
                             "--nats-test-cluster if losing writes is no harm");
  }
}

// A server can go on passing messages to its replica while it stores none, so only the stream's leader can tell.
void Stream::take_copies(View cluster) {
  if (cluster["leader"].text().empty()) return live_copies.set(0);
  const View followers = cluster["replicas"];
  std::vector<std::string> failing;
  for (const View follower : followers.items()) {
    if (follower["offline"].flag() || follower["lag"].integer() > most_lag_messages) {
      failing.emplace_back(follower["name"].text());
    }
  }
  live_copies.set(static_cast<double>(1 + followers.size() - failing.size()));
  if (std::exchange(failing_servers_, failing) != failing && !failing.empty()) {
    log::warn("NATS server not keeping the stream", {{"name", absl::StrJoin(failing, " and ")}});
  }
}

void Stream::take_info(View info) {
  const View config = info["config"];
  if (config["description"].text() != configuration()["description"].text()) {
    throw Disagreement("the stream was started from other data than this store");
  }
  if (config["num_replicas"].integer() < copies) throw std::runtime_error("the stream must have three replicas");
  if (const Position first = info["state"]["first_seq"].natural(); first > wanted_) {
    throw Disagreement("this store needs message " + std::to_string(wanted_) + ", and the stream now starts at " +
                       std::to_string(first));
  }
  if (std::exchange(step_, Step::open) == Step::open) return;
  if (config["max_bytes"].integer() != settings_.nats_retention_bytes) request("UPDATE.", "info", configuration());
  newest_ = std::max(newest_, info["state"]["last_seq"].natural());
  fetch_missing();
}

void Stream::take_error(std::string_view reply, View error) {
  const int64_t code = error["err_code"].integer();
  trouble_ = error["description"].text();
  if (reply == "message" && code == no_such_message) request("INFO.", "info", Value::object());
  // A store that has applied a stream must not start another.
  if (reply == "info" && code == no_such_stream && bookmark_.position == 0) request("CREATE.", "info", configuration());
}

void Stream::take_message(Position position, std::string_view message) {
  if (step_ != Step::open || position < wanted_) return;
  newest_ = std::max(newest_, position);
  if (position == wanted_) {
    next_(wanted_++, message);
    while (!early_.empty() && early_.begin()->first == wanted_) {
      const auto early = early_.extract(early_.begin());
      early_bytes_ -= early.mapped().size();
      next_(wanted_++, early.mapped());
    }
  } else if (position < wanted_ + fetched_at_once || early_bytes_ < most_early_bytes) {
    if (early_.emplace(position, message).second) early_bytes_ += message.size();
  }
  fetch_missing();
}

void Stream::fetch_missing() {
  const Position until = std::min(newest_ + 1, wanted_ + fetched_at_once);
  for (asked_below_ = std::max(asked_below_, wanted_); asked_below_ < until; ++asked_below_) {
    if (!early_.contains(asked_below_)) request("MSG.GET.", "message", Value::object({{"seq", asked_below_}}));
  }
}

Value Stream::configuration() const {
  return Value::object({{"name", stream_name},
                        {"description", "Plenum " + to_hex(bookmark_.origin.view())},
                        {"subjects", Value::array({append_subject})},
                        {"republish", Value::object({{"src", append_subject}, {"dest", stored_subject}})},
                        {"storage", "file"},
                        {"num_replicas", copies},
                        {"max_msgs", most_kept_messages},
                        {"max_bytes", settings_.nats_retention_bytes},
                        {"deny_delete", true},
                        {"deny_purge", true}});
}

}  // namespace plenum::replica
