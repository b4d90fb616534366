#include "gateway/pipeline/router.h"

#include "common/clock.h"
#include "common/encoding.h"
#include "common/limits.h"
#include "common/log.h"
#include "common/refusal.h"

namespace plenum {
namespace {

constexpr int64_t tick_interval_ms = 50;

bool is_deriver(const Peer& peer) {
  return peer.name() == name_of(Stage::tabulator) || peer.name() == name_of(Stage::indexer);
}

}  // namespace

Router::Router(EventLoop& loop, const Settings& settings, const Identities& identities, Requests& requests,
               Handlers handlers)
    : loop_(loop),
      requests_(requests),
      handlers_(std::move(handlers)),
      peers_(loop, settings, identities,
             {[this](Peer& peer, const bus::Frames& frames) { receive(peer, frames); },
              [this](Peer& peer) { peer_changed(peer); }, handlers_.open_session,
              [this](const Peer& peer) { return is_spare(peer); }, [this] { return seq_; }}) {
  loop.every(limits::heartbeat_ms, [this] {
    expire_questions();
    repeat_questions();
  });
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
  const std::string message = to_msgpack(Value::array({++last_question_, item, question, seq_}));
  Question asked{peers_.has(name_of(stage)) ? loop_.now_ms() : 0, stage, message, std::move(then)};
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
    tick_ms = std::max(next_tick_ms_, loop_.now_ms() + deadline_ms_ - wall_ms());
    if (tick_ms <= loop_.now_ms()) {
      if (!requests_.is_writing()) requests_.lane(bus::Lane::writes).tick(loop_.now_ms());
      tick_ms = next_tick_ms_ = loop_.now_ms() + tick_interval_ms;
    }
  }
  const int64_t wake_ms = std::min(tick_ms, requests_.pump());
  for (auto& [stage, questions] : unsent_questions_) questions.flush();
  return wake_ms;
}

void Router::receive(Peer& peer, const bus::Frames& frames) {
  const auto is = [&](std::string_view tag, size_t size) { return frames[0] == tag && frames.size() == size; };
  if (is(bus::tag::validated, 3) && peer.name() == "validator") return take_verdict(frames[1], frames[2]);
  if (is(bus::tag::commit, 3) && peer.name() == "storage") return take_commit(peer, frames[1], frames[2]);
  if (is(bus::tag::gossip, 2) && peer.name() == "validator") return handlers_.gossip(frames[1]);
  if (is(bus::tag::ask, 2) && is_deriver(peer)) return take_answers(frames[1]);
  log::warn("bus message refused", {{"account", peer.name()}});
}

void Router::take_verdict(std::string_view verdict, std::string_view signed_batch) {
  auto in = document_.unpack(verdict).items();
  Sequencer& lane = requests_.lane(bus::lane_numbered(in.take().natural()));
  const uint64_t counter = in.take().natural();
  if (lane.take_verdict(counter, in.take(), signed_batch)) handlers_.validated(signed_batch);
}

bool Router::follows_other_than(const Peer& storage) const {
  return storage_ != nullptr && storage_ != &storage && !storage_->gone;
}

bool Router::is_spare(const Peer& storage) const {
  return follows_other_than(storage) && (storage_->local || !storage.local);
}

// Diffs come before answers, and derivers get both in that order. Among replicas, it follows one until that falls
// silent or withdraws, and then the first whose news repeats no diff. It moves to this machine's own when that is
// level.
void Router::take_commit(Peer& storage, std::string_view packed_news, std::string_view answers) {
  if (packed_news.empty()) {
    if (storage_ == &storage) storage_ = nullptr;
    return;
  }
  if (is_spare(storage)) return;
  const bus::News news(document_.unpack(packed_news));
  if (news.seq_before() < seq_ || (follows_other_than(storage) && news.seq_before() > seq_)) return;
  if (std::exchange(storage_, &storage) != &storage) {
    for (const bus::Lane lane : {bus::Lane::writes, bus::Lane::reads}) requests_.lane(lane).storage_changed();
  }
  const bool missed = news.seq_before() != std::exchange(seq_, news.seq);
  deadline_ms_ = news.deadline_ms;
  for (Peer& peer : peers_.all()) {
    if (!is_deriver(peer) || !peer.status["follows"].flag()) continue;
    if (peer.session) peer.session->flush();
    peer.send({bus::tag::commit, packed_news});
  }
  handlers_.news(news, missed);
  if (answers.empty()) return;
  for (const View batch : document_.unpack(answers).items()) {
    requests_.lane(bus::lane_numbered(batch.at(0).natural()))
        .take_answers(batch.at(1).natural(), batch.at(2), batch.at(3));
  }
}

void Router::take_answers(std::string_view packed) {
  for (const View message : document_.unpack(packed).items()) {
    if (auto question = questions_.extract(message.at(0).natural())) question.mapped().then(message.at(1));
  }
}

// A new storage process may mean that the followed one has died, which a send finds out at once.
void Router::peer_changed(Peer& peer) {
  if (peer.name() == "validator") {
    for (const bus::Lane lane : {bus::Lane::writes, bus::Lane::reads}) requests_.lane(lane).validators_changed();
  }
  if (&peer == storage_) storage_ = nullptr;
  if (peer.name() == "storage" && storage_ != nullptr) storage_->send({to_msgpack(Value::array())});
}

// The process that was asked may have died. Questions change nothing, and only the first answer counts.
void Router::repeat_questions() {
  for (const auto& [number, question] : questions_) {
    if (loop_.now_ms() >= question.asked_ms + limits::resend_after_ms) send_question(question);
  }
}

void Router::expire_questions() {
  std::vector<AnswerHandler> expired;
  std::erase_if(questions_, [&](const auto& entry) {
    if (entry.second.asked_ms != 0 && loop_.now_ms() < entry.second.asked_ms + limits::answer_timeout_ms) return false;
    expired.push_back(entry.second.then);
    return true;
  });
  const Packed error =
      bus::packed_error(refused<Code::unavailable, "stageDown", "A stage of the server is down. Try again shortly.">());
  for (const AnswerHandler& then : expired) then(error);
}

}  // namespace plenum
