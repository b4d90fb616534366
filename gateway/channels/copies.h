// What subscribers get of requests as they pass: the raw channels, the validated channels and poll/@:msgId.
#pragma once

#include "bus/news.h"
#include "gateway/channels/topics.h"
#include "gateway/pipeline/requests.h"

namespace plenum {

class Copies {
 public:
  explicit Copies(Topics& topics) : topics_(topics) {}

  // Who may listen to a channel, or null if it is none of these.
  static Topics::Rule rule_for(std::string_view channel);

  void submitted(const Request& request, bus::Origin origin) {
    if (!topics_.is_idle()) copy_raw(request, origin);
  }
  void validated(std::string_view signed_batch);
  void announced(const bus::News& news);
  void answered(const VoterId& voter, std::string_view message_id, View answer);

 private:
  void copy_raw(const Request& request, bus::Origin origin);

  Topics& topics_;
  Document document_;
};

}  // namespace plenum
