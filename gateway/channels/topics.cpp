#include "gateway/channels/topics.h"

#include "common/limits.h"

namespace plenum {
namespace {

// Events cannot be merged, so a listener that is this far behind is closed. An account gets more room, since copies of
// all requests come in larger bursts.
constexpr size_t most_overdue_bytes = limits::output_bytes / 4;
constexpr size_t most_overdue_bytes_of_account = limits::output_bytes * 3 / 4;

}  // namespace

class Topics::Listener final : public Subscription {
 public:
  Listener(Topics& hub, Client& client, Topic topic, Rule rule, bool echo)
      : hub_(hub), client_(client), rule_(rule), echo_(echo) {
    join(std::move(topic));
  }
  ~Listener() override { leave(); }

  void resume() override { overdue_bytes_ = 0; }
  size_t held_bytes() const override { return Subscription::held_bytes() + 512 / topic_->second.here.size(); }

  bool reconsider() override {
    std::string channel = topic_->first.channel;
    auto audience = rule_(client_.caller, channel);
    if (!audience) return false;
    leave();
    join({std::move(channel), std::move(*audience)});
    return true;
  }

  void send(const Publication& message, bus::Origin origin) {
    if (!echo_ && origin == client_.handle().origin) return;
    overdue_bytes_ = client_.is_slow() ? overdue_bytes_ + message.packet_json().size() : 0;
    const size_t most = client_.caller.identity.account ? most_overdue_bytes_of_account : most_overdue_bytes;
    if (overdue_bytes_ > most) return client_.cut_off();
    client_.deliver(message);
  }

 private:
  void join(Topic topic) {
    topic_ = hub_.topics_.try_emplace(std::move(topic)).first;
    auto& here = topic_->second.here;
    if (here.empty()) hub_.tell(Event::listening, topic_->first);
    entry_ = here.insert(here.end(), this);
  }

  void leave() {
    auto& [topic, listeners] = *topic_;
    listeners.here.erase(entry_);
    if (listeners.here.empty()) hub_.tell(Event::not_listening, topic);
    if (listeners.empty()) hub_.topics_.erase(topic_);
  }

  Topics& hub_;
  Client& client_;
  Rule rule_;
  Table::iterator topic_;
  std::list<Listener*>::iterator entry_;
  size_t overdue_bytes_ = 0;
  bool echo_;
};

std::unique_ptr<Subscription> Topics::subscribe(Client& client, std::string_view channel, Rule rule, bool echo) {
  auto audience = rule(client.caller, channel);
  if (!audience) return nullptr;
  return std::make_unique<Listener>(*this, client, Topic{std::string(channel), std::move(*audience)}, rule, echo);
}

void Topics::publish(const Topic& topic, Value message, bus::Origin origin) {
  const auto found = topics_.find(topic);
  if (found == topics_.end()) return;
  if (!found->second.elsewhere.empty()) tell(Event::message, topic, message);
  deliver(*found, std::move(message), origin);
}

void Topics::publish_here(const Topic& topic, Value message) {
  if (const auto found = topics_.find(topic); found != topics_.end()) deliver(*found, std::move(message), 0);
}

void Topics::hear(Gossip::GatewayId from, View packed) {
  const auto note = bus::read<bus::TopicNote>(packed);
  const Topic topic{std::string(note.channel), std::string(note.audience)};
  const auto entry = topics_.try_emplace(topic).first;
  if (note.event == Event::listening) entry->second.elsewhere.insert(from);
  if (note.event == Event::not_listening) entry->second.elsewhere.erase(from);
  if (note.event == Event::message) deliver(*entry, Value(note.message), 0);
  if (entry->second.empty()) topics_.erase(entry);
}

void Topics::forget(Gossip::GatewayId gateway) {
  for (auto& [topic, listeners] : topics_) listeners.elsewhere.erase(gateway);
  std::erase_if(topics_, [](const auto& entry) { return entry.second.empty(); });
}

void Topics::retell() {
  for (const auto& [topic, listeners] : topics_) {
    if (!listeners.here.empty()) tell(Event::listening, topic);
  }
}

void Topics::tell(Event event, const Topic& topic, const Value& message) {
  if (!gossip_.has_company()) return;
  gossip_.tell(*this, bus::TopicNote{event, topic.channel, topic.audience, bus::Any::of(message)});
}

void Topics::deliver(const Table::value_type& topic, Value message, bus::Origin origin) {
  const Publication publication(topic.first.channel, std::move(message));
  for (Listener* listener : topic.second.here) listener->send(publication, origin);
}

}  // namespace plenum
