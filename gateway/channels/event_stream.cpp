#include "gateway/channels/event_stream.h"

#include "common/encoding.h"
#include "common/event_loop.h"
#include "common/json.h"
#include "common/refusal.h"
#include "gateway/channels/channels.h"
#include "gateway/pipeline/router.h"
#include "kinds/registry.h"
#include "kinds/schema/checker.h"

namespace plenum {
namespace {

constexpr std::string_view stream_type = "text/event-stream";
constexpr size_t most_nodes = 100;
constexpr int64_t reconnect_ms = 1000;
constexpr int64_t keep_alive_ms = 15'000;
// It then begins without the nodes that still wait for a stage.
constexpr int64_t begin_within_ms = 5000;

std::string retry_line(int64_t pause_ms) { return "retry: " + std::to_string(std::max(pause_ms, reconnect_ms)) + '\n'; }

// The response waits until every node is known to be readable, so that a refusal can be its status.
//
// Other nodes start with a snapshot anyway, so an event's id says only where each streamed node stands. It is the
// message's seq and then, after a comma each, theirs.
class EventStream final : public Client, public HttpSession::Sequel {
 public:
  explicit EventStream(HttpSession& session)
      : Client(session.services().clients),
        session_(session),
        resumes_(!session.request().last_event_id.empty()),
        wrote_ms_(now_ms()) {
    caller = session.caller;
  }

  void open(const std::vector<std::string>& ids, std::optional<int64_t> since) {
    std::string_view positions = session_.request().last_event_id;
    // By the HTML standard, a blank line erases the client's id unless this stream has given one.
    held_ = retry_line(reconnect_ms) + (resumes_ ? "id: " + std::string(positions) + '\n' : "") + '\n';
    for (const std::string& id : ids) {
      const Kind* kind = kind_of(id);
      Node& node = nodes_.emplace_back(Node{id, kind != nullptr && kind->streams(part_of(id))});
      if (!node.streamed) continue;
      positions.remove_prefix(std::min(positions.find(','), positions.size() - 1) + 1);
      node.seq = resumes_ ? from_decimal(positions.substr(0, positions.find(','))) : since;
      if (node.seq < 0) node.seq.reset();
    }
    unsettled_ = nodes_.size();
    for (Node& node : nodes_) {
      if (state_ != State::over) subscribe(node);
    }
  }

  void deliver(const Publication& publication) override {
    const Value& message = publication.data();
    thread_local Buffer event;
    event.clear();
    event.append("id: ");
    write_decimal(event, message["seq"].integer());
    for (Node& node : nodes_) {
      if (!node.streamed) continue;
      if (node.id == message["id"].text()) {
        node.seq = message["deleted"].flag() ? std::nullopt : std::optional(message["seq"].integer());
      }
      event.append(',');
      if (node.seq) write_decimal(event, *node.seq);
    }
    event.append("\ndata: ");
    event.append(publication.data_json());
    event.append("\n\n");
    write(event.view());
  }

  bool is_slow() const override { return state_ != State::waiting && session_.is_slow(); }
  void cut_off() override { session_.cut_off(); }
  // It makes no calls.
  void answer(Call /*call*/, int /*http_status*/, View /*answer*/) override {}
  void refuse(Call /*call*/, const Error& /*error*/) override {}

  void drained() override {
    for (const Node& node : nodes_) {
      if (node.subscription) node.subscription->resume();
    }
  }

  size_t held_bytes() const override {
    size_t bytes = held_.size();
    for (const Node& node : nodes_) bytes += node.subscription ? node.subscription->held_bytes() : 0;
    return bytes;
  }

  void probe() override { write(":\n\n"); }

  void check_time(int64_t now_ms) override {
    if (state_ == State::over) nodes_.clear();
    if (state_ == State::waiting && now_ms >= wrote_ms_ + begin_within_ms) begin();
    if (state_ == State::open && now_ms >= wrote_ms_ + keep_alive_ms && !is_slow()) probe();
  }

 private:
  enum class State { waiting, open, over };
  struct Node {
    std::string id;
    bool streamed;
    std::optional<int64_t> seq;  // of a streamed node: the client has every change up to this
    std::unique_ptr<Subscription> subscription;
  };

  int64_t now_ms() const { return session_.services().loop.now_ms(); }

  void subscribe(Node& node) {
    Value options = Value::object();
    if (!session_.host_key().empty()) options.add("hostKey", session_.host_key());
    if (node.seq) options.add("since", *node.seq);
    auto subscription =
        session_.services().channels.subscribe(*this, std::string(nodes_prefix) + node.id, Packed(options),
                                               [this, &node](const Refusal& refusal) { settle(node, refusal); });
    if (!subscription) return settle(node, subscription.error());
    node.subscription = std::move(*subscription);
  }

  // A node that was deleted while the client was away must not cost it the others.
  void settle(const Node& node, const Refusal& refusal) {
    if (state_ == State::over) return;
    if (refusal && refusal->code == Code::not_found && resumes_) {
      deliver(node_deletion(node.id, session_.services().router.seq()));
    } else if (refusal) {
      state_ = State::over;
      return session_.refuse({}, *refusal);
    }
    if (--unsettled_ == 0 && state_ == State::waiting) begin();
  }

  void begin() {
    session_.add_header("X-Accel-Buffering", "no");
    state_ = session_.begin_stream(stream_type) ? State::open : State::over;
    write(std::exchange(held_, {}));
  }

  void write(std::string_view text) {
    if (state_ == State::waiting) held_.append(text);
    if (state_ != State::open) return;
    wrote_ms_ = now_ms();
    session_.stream(text, [] {});
  }

  HttpSession& session_;
  bool resumes_;
  int64_t wrote_ms_;
  std::vector<Node> nodes_;
  size_t unsettled_ = 0;
  std::string held_;
  State state_ = State::waiting;
};

}  // namespace

const Shape& watch_parameters() {
  using namespace shape;
  static const Shape parameters = object({{"node", list(string(), 1), is::required, "once for each node"},
                                          {"since", count(), 0, "where a canvas's pixels start"}});
  return parameters;
}

void serve_watch(HttpSession& session, std::string_view /*id*/) {
  const auto parameters = check_parameters(watch_parameters(), session.request().parameters);
  if (!parameters) return session.refuse({}, parameters.error());
  std::vector<std::string> ids;
  for (const Value& id : (*parameters)["node"].items()) {
    if (ids.size() <= most_nodes && std::ranges::count(ids, id.text()) == 0) ids.emplace_back(id.text());
  }
  if (ids.size() > most_nodes) {
    return session.refuse({}, refused<Code::too_large, "tooManySubscriptions", "Name 1 to {most} nodes.">(most_nodes));
  }
  const Value& since = (*parameters)["since"];
  auto stream = std::make_unique<EventStream>(session);
  EventStream& kept = *stream;
  session.keep(std::move(stream));
  kept.open(ids, since.is_null() ? std::nullopt : std::optional(since.integer()));
}

bool postpone_watch(HttpSession& session, const Error& error) {
  const bool will_pass =
      error.code == Code::rate_limited || error.code == Code::unavailable || error.code == Code::timeout;
  if (!will_pass || !session.request().wants_events || !session.request().path.ends_with("/api/watch")) return false;
  session.respond(200, stream_type, retry_line(error.retry_after_ms) + ": " + to_json(to_value(error)) + '\n');
  return true;
}

}  // namespace plenum
