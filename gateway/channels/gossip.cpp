// A message is [sender, counter, it holds the whole state, the sender wants the others', [subject, note, ...]].
#include "gateway/channels/gossip.h"

#include <algorithm>

#include "common/limits.h"

namespace plenum {

void Gossip::tell(const Subject& subject, const Value& note) {
  notes_.integer(std::find(subjects_.begin(), subjects_.end(), &subject) - subjects_.begin()).value(note);
  ++note_count_;
  due_ = true;
}

void Gossip::flush() {
  if (!due_) return;
  if (owes_whole_) {
    for (Subject* subject : subjects_) subject->retell();
  }
  Packer message;
  message.array(5).natural(self_).natural(counter_++).flag(owes_whole_).flag(wants_whole_);
  message.array(2 * note_count_).packed(notes_.view());
  notes_ = {};
  note_count_ = 0;
  due_ = owes_whole_ = wants_whole_ = false;
  send_(message.view());
}

// Silence is counted in beats, so that a pause of this process does not look like the others'.
void Gossip::beat() {
  due_ = true;
  for (auto entry = others_.begin(); entry != others_.end();) {
    auto& [gateway, other] = *entry;
    wants_whole_ |= !other.in_step;
    if (++other.silent_beats * limits::heartbeat_ms <= limits::peer_silence_ms) {
      ++entry;
      continue;
    }
    for (Subject* subject : subjects_) subject->forget(gateway);
    entry = others_.erase(entry);
  }
}

void Gossip::receive(std::string_view message) {
  auto in = document_.unpack(message).items();
  const GatewayId from = in.take().natural();
  if (from == self_) return;
  const uint64_t counter = in.take().natural();
  const bool is_whole = in.take().flag();
  owes_whole_ |= in.take().flag();

  const auto [entry, is_new] = others_.try_emplace(from);
  Other& other = entry->second;
  const bool missed = is_new || counter != other.next_counter;
  other = {counter + 1, 0, is_whole || (other.in_step && !missed)};
  wants_whole_ |= missed && !is_whole;
  due_ |= wants_whole_ || owes_whole_;
  if (is_whole) {
    for (Subject* subject : subjects_) subject->forget(from);
  }
  for (auto notes = in.take().items(); !notes.empty();) {
    const size_t subject = notes.take().natural();
    const View note = notes.take();
    if (subject < subjects_.size()) subjects_[subject]->hear(from, note);
  }
}

}  // namespace plenum
