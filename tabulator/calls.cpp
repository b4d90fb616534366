#include "tabulator/calls.h"

#include "common/event_loop.h"
#include "common/limits.h"
#include "common/log.h"
#include "common/packer.h"

namespace plenum {
namespace {

constexpr int64_t silence_ms = limits::answer_timeout_ms + 1000;

}  // namespace

void Calls::publish(std::string_view channel, const Value& data, int64_t now_ms, Then then) {
  Packer packet;
  packet.object(3).text("event").text("#publish").text("cid").integer(++last_number_);
  packet.text("data").object(2).text("channel").text(channel).text("data").value(data);
  open_.emplace(last_number_, Call{packet.str(), now_ms + silence_ms, std::move(then)});
  unsent_.add(packet.view());
}

void Calls::receive(View packet, int64_t now_ms) {
  const auto found = open_.find(packet["rid"].integer());
  if (found == open_.end()) return;
  const View error = packet["error"];
  if (!error.is_null() && error["name"].text() != name_of(Code::not_found)) {
    log::warn("request refused", {{"reason", error["message"].text()}});
    found->second.repeat_ms = now_ms + limits::resend_after_ms;
    return;
  }
  open_.extract(found).mapped().then(packet["data"]);
}

int64_t Calls::flush(int64_t now_ms) {
  int64_t wake_ms = never;
  for (auto& [number, call] : open_) {
    if (call.repeat_ms <= now_ms) {
      call.repeat_ms = now_ms + silence_ms;
      unsent_.add(call.packet);
    }
    wake_ms = std::min(wake_ms, call.repeat_ms);
  }
  unsent_.flush();
  return wake_ms;
}

void Calls::forget_all() {
  open_.clear();
  unsent_.clear();
}

}  // namespace plenum
