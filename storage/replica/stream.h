// The JetStream stream that orders the replicas' messages: appending to it, and reading it without gaps.
//
// It uses no JetStream consumer, whose state would be one more thing to lose and elect a leader for. The stream's
// leader republishes each message once a quorum has it, and a reader asks the leader for any that it missed.
#pragma once

#include <map>
#include <vector>

#include "common/value.h"
#include "storage/replica/bookmark.h"
#include "storage/replica/nats.h"

namespace plenum::replica {

// Whether a NATS server of this version can sync before it acknowledges.
bool can_sync(std::string_view version);

class Stream {
 public:
  using Handler = std::function<void(Position position, std::string_view message)>;

  // Calls `next` with every message from `bookmark.reread_from` on, in order. Its tasks throw Disagreement if the
  // stream is not the one that the bookmark belongs to, or no longer reaches back to it.
  Stream(EventLoop& loop, const Settings& settings, const Secret& secret, const Bookmark& bookmark, Handler next);

  // The message may be lost. It has landed when it comes back.
  void append(std::string_view message);
  // The last thing that went wrong.
  std::string trouble() const;

 private:
  enum class Step { checking_servers, opening, open };

  void request(std::string_view operation, std::string_view reply, const Value& body);
  void check_servers();
  void retry();
  void take_reply(const Nats::Message& reply);
  void take_server(View server);
  void take_settings(View reply);
  void take_copies(View cluster);
  void take_info(View info);
  void take_error(std::string_view reply, View error);
  void take_message(Position position, std::string_view message);
  void fetch_missing();
  Value configuration() const;

  const Settings& settings_;
  const Bookmark& bookmark_;
  Handler next_;
  std::string inbox_;
  Step step_ = Step::checking_servers;
  std::string trouble_;
  bool has_warned_of_settings_ = false;
  std::vector<std::string> failing_servers_;
  Position wanted_;             // the next to hand on
  Position newest_ = 0;         // that is known to exist
  Position asked_below_ = 0;    // all from `wanted_` up to this have been asked for
  Position wanted_before_ = 0;  // at the last retry
  std::map<Position, std::string> early_;
  size_t early_bytes_ = 0;
  Document document_;
  Nats nats_;
};

}  // namespace plenum::replica
