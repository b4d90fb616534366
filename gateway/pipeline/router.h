// Carries batches, news and questions between the stages, and takes each only from the stage that may send it. It
// has no sockets and no clock.
#pragma once

#include "bus/bundle.h"
#include "bus/derived.h"
#include "bus/news.h"
#include "gateway/pipeline/peers.h"
#include "gateway/pipeline/requests.h"
#include "kinds/read.h"

namespace plenum {

class Router {
 public:
  struct Handlers {
    // `missed` if some diffs before these never arrived.
    std::function<void(const bus::News& news, bool missed)> news;
    std::function<void(std::string_view signed_batch)> validated = [](std::string_view) {};
    std::function<void(std::string_view message)> gossip;
    std::function<std::unique_ptr<PeerSession>(Peer& peer)> open_session;
  };

  struct Clocks {
    std::function<int64_t()> now_ms;  // never steps
    std::function<int64_t()> wall_ms;
  };

  Router(Requests& requests, Clocks clocks, Handlers handlers);

  void receive(Peer& peer, const bus::Frames& frames);
  // Call it every limits::heartbeat_ms.
  void beat();

  bool to_validator(std::string_view raw_batch) { return peers_.send_to_one("validator", {bus::tag::raw, raw_batch}); }
  bool to_storage(uint64_t settled_below, std::string_view signed_batch);
  void to_other_gateways(std::string_view gossip);
  void ask(Stage stage, std::string_view item, const Value& question, AnswerHandler then);

  // The first stage that is not serving, or nothing.
  std::string_view missing_stage() const;
  Seq seq() const { return seq_; }
  bool is_storage_full() const { return storage_ != nullptr && storage_->status.is_full; }
  Peers& peers() { return peers_; }
  // Ends a turn. Returns when it next wants one.
  int64_t pump();

 private:
  struct Question {
    int64_t asked_ms;
    Stage stage;
    std::string message;
    AnswerHandler then;
  };

  void take_heartbeat(Peer& peer, std::string_view packed);
  void take_verdict(std::string_view packed, std::string_view signed_batch);
  bool follows_other_than(const Peer& storage) const;
  bool is_spare(const Peer& storage) const;
  void take_commit(Peer& storage, std::string_view packed_news, std::string_view answers);
  void take_answers(std::string_view packed);
  void send_question(const Question& question);
  void peer_changed(Peer& peer);
  void repeat_questions();
  void expire_questions();

  Requests& requests_;
  Clocks clocks_;
  Handlers handlers_;
  Peers peers_;
  Peer* storage_ = nullptr;  // the one whose news it follows
  Seq seq_ = 0;
  int64_t deadline_ms_ = 0;
  int64_t next_tick_ms_ = 0;
  uint64_t last_question_ = random_number();
  std::map<uint64_t, Question> questions_;
  std::map<Stage, bus::Bundle> unsent_questions_;
  Document document_;
};

}  // namespace plenum
