#include "gateway/pipeline/router.h"

#include "common/encoding.h"
#include "common/event_loop.h"
#include "common/limits.h"
#include "common/log.h"
#include "common/refusal.h"

namespace plenum {
namespace {

constexpr int64_t tick_interval_ms = 50;

bool derives(const Peer& peer) { return bus::right_to_derive(peer.name()) != 0; }

}  // namespace

Router::Router(Requests& requests, Clocks clocks, Handlers handlers)
    : requests_(requests),
      clocks_(std::move(clocks)),
      handlers_(std::move(handlers)),
      peers_([this](Peer& peer) { peer_changed(peer); }) {}

void Router::beat() {
  peers_.check_silent(clocks_.now_ms());
  expire_questions();
  repeat_questions();
}

bool Router::to_storage(uint64_t settled_below, std::string_view signed_batch) {
  return storage_ != nullptr && storage_->send({bus::tag::batch, to_key(settled_below), signed_batch});
}

// Always through the same validator, so that messages keep their order.
void Router::to_other_gateways(std::string_view gossip) {
  Peer* relay = nullptr;
  for (Peer& peer : peers_.all()) {
    if (peer.name() == "validator" && !peer.gone && (relay == nullptr || peer.number < relay->number)) relay = &peer;
  }
  if (relay != nullptr) relay->send({bus::tag::gossip, gossip});
}

void Router::ask(Stage stage, std::string_view item, const Value& question, AnswerHandler then) {
  const std::string message = bus::packed(bus::Question{++last_question_, item, bus::Any::of(question), seq_});
  Question asked{peers_.has(name_of(stage)) ? clocks_.now_ms() : 0, stage, message, std::move(then)};
  send_question(asked);
  questions_.emplace(last_question_, std::move(asked));
}

void Router::send_question(const Question& question) {
  const auto send = [this, stage = question.stage](std::string_view questions) {
    peers_.send_to_one(name_of(stage), {bus::tag::ask, questions});
  };
  unsent_questions_.try_emplace(question.stage, send).first->second.add(question.message);
}

std::string_view Router::missing_stage() const {
  if (storage_ == nullptr || storage_->gone) return "storage";
  for (const std::string_view stage : worker_names) {
    if (!peers_.has(stage)) return stage;
  }
  return "";
}

int64_t Router::pump() {
  peers_.flush();
  int64_t tick_ms = never;
  if (deadline_ms_ != 0) {
    tick_ms = std::max(next_tick_ms_, clocks_.now_ms() + deadline_ms_ - clocks_.wall_ms());
    if (tick_ms <= clocks_.now_ms()) {
      if (!requests_.is_writing()) requests_.lane(bus::Lane::writes).tick(clocks_.now_ms());
      tick_ms = next_tick_ms_ = clocks_.now_ms() + tick_interval_ms;
    }
  }
  const int64_t wake_ms = std::min(tick_ms, requests_.pump());
  for (auto& [stage, questions] : unsent_questions_) questions.flush();
  return wake_ms;
}

void Router::receive(Peer& peer, const bus::Frames& frames) {
  peer.heard_ms = clocks_.now_ms();
  if (frames.size() == 1) {
    if (!peer.session) peer.session = handlers_.open_session(peer);
    return peer.session->receive(frames[0]);
  }
  if (frames[0] == bus::tag::hello) return take_heartbeat(peer, frames[1]);
  const auto is = [&](std::string_view tag, size_t size) { return frames[0] == tag && frames.size() == size; };
  if (is(bus::tag::validated, 3) && peer.name() == "validator") return take_verdict(frames[1], frames[2]);
  if (is(bus::tag::commit, 3) && peer.name() == "storage") return take_commit(peer, frames[1], frames[2]);
  if (is(bus::tag::gossip, 2) && peer.name() == "validator") return handlers_.gossip(frames[1]);
  if (is(bus::tag::ask, 2) && derives(peer)) return take_answers(frames[1]);
  log::warn("bus message refused", {{"account", peer.name()}});
}

// Any account may send one. Each machine's validator says where that machine's gateways listen: see bus/links.h.
void Router::take_heartbeat(Peer& peer, std::string_view packed) {
  Document document;
  if (const auto heartbeat = document.parse_msgpack(packed)) {
    peer.sends_heartbeats = !heartbeat->is_null();
    peer.status = bus::read<bus::Heartbeat>(*heartbeat);
  }
  bus::Hello hello{.session = peer.number, .is_spare = is_spare(peer), .seq = seq_};
  for (const Peer& other : peers_.all()) {
    if (other.name() == "validator") std::ranges::copy(other.status.gateways, std::back_inserter(hello.gateways));
  }
  peer.send({bus::tag::hello, bus::packed(hello)});
}

void Router::take_verdict(std::string_view packed, std::string_view signed_batch) {
  const auto verdict = bus::read<bus::Verdict>(document_.unpack(packed));
  if (requests_.lane(verdict.lane).take_verdict(verdict, signed_batch)) handlers_.validated(signed_batch);
}

bool Router::follows_other_than(const Peer& storage) const {
  return storage_ != nullptr && storage_ != &storage && !storage_->gone;
}

bool Router::is_spare(const Peer& storage) const {
  return follows_other_than(storage) && (storage_->transport->is_local() || !storage.transport->is_local());
}

// Diffs come before answers, and tabulators get both in that order. Among replicas, it follows one until that falls
// silent or withdraws, and then the first whose news repeats no diff. It moves to this machine's own once that is
// level.
void Router::take_commit(Peer& storage, std::string_view packed_news, std::string_view answers) {
  if (packed_news.empty()) {
    if (storage_ == &storage) storage_ = nullptr;
    return;
  }
  if (is_spare(storage)) return;
  const auto news = bus::read<bus::News>(document_.unpack(packed_news));
  if (news.seq_before() < seq_ || (follows_other_than(storage) && news.seq_before() > seq_)) return;
  if (std::exchange(storage_, &storage) != &storage) {
    for (const bus::Lane lane : bus::lanes) requests_.lane(lane).storage_changed();
  }
  const bool missed = news.seq_before() != std::exchange(seq_, news.seq);
  deadline_ms_ = news.deadline_ms;
  for (Peer& peer : peers_.all()) {
    if (!derives(peer) || !peer.status.follows) continue;
    if (peer.session) peer.session->flush();
    peer.send({bus::tag::commit, packed_news});
  }
  handlers_.news(news, missed);
  if (answers.empty()) return;
  for (const bus::BatchAnswers batch : bus::List<bus::BatchAnswers>::read(document_.unpack(answers))) {
    requests_.lane(batch.lane).take_answers(batch);
  }
}

void Router::take_answers(std::string_view packed) {
  for (const auto [number, answer] : bus::List<bus::Answer>::read(document_.unpack(packed))) {
    if (auto question = questions_.extract(number)) question.mapped().then(answer);
  }
}

// A new storage process may mean that the followed one has died, which a send finds out at once.
void Router::peer_changed(Peer& peer) {
  if (peer.name() == "validator") {
    for (const bus::Lane lane : bus::lanes) requests_.lane(lane).validators_changed();
  }
  if (&peer == storage_) storage_ = nullptr;
  if (peer.name() == "storage" && storage_ != nullptr) storage_->probe();
}

// The process that was asked may have died. Questions change nothing, and only the first answer counts.
void Router::repeat_questions() {
  for (const auto& [number, question] : questions_) {
    if (clocks_.now_ms() >= question.asked_ms + limits::resend_after_ms) send_question(question);
  }
}

void Router::expire_questions() {
  std::vector<AnswerHandler> expired;
  std::erase_if(questions_, [&](const auto& entry) {
    if (entry.second.asked_ms != 0 && clocks_.now_ms() < entry.second.asked_ms + limits::answer_timeout_ms)
      return false;
    expired.push_back(entry.second.then);
    return true;
  });
  const Packed error =
      bus::packed_error(refused<Code::unavailable, "stageDown", "A stage of the server is down. Try again shortly.">());
  for (const AnswerHandler& then : expired) then(error);
}

}  // namespace plenum
