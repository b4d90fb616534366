#include "gateway/channels/gossip.h"

#include <algorithm>

#include "common/limits.h"

namespace plenum {

void Gossip::add_note(const Subject& subject, const bus::Any& note) {
  notes_.add({static_cast<size_t>(std::ranges::find(subjects_, &subject) - subjects_.begin()), note});
  due_ = true;
}

void Gossip::flush() {
  if (!due_) return;
  if (owes_whole_) {
    for (Subject* subject : subjects_) subject->retell();
  }
  const std::string message = bus::packed(bus::GossipMessage{self_, counter_++, owes_whole_, wants_whole_, notes_});
  notes_ = {};
  due_ = owes_whole_ = wants_whole_ = false;
  send_(message);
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

void Gossip::receive(std::string_view packed) {
  const auto [from, counter, is_whole, wants_whole, notes] = bus::read<bus::GossipMessage>(document_.unpack(packed));
  if (from == self_) return;
  owes_whole_ |= wants_whole;

  const auto [entry, is_new] = others_.try_emplace(from);
  Other& other = entry->second;
  const bool missed = is_new || counter != other.next_counter;
  other = {counter + 1, 0, is_whole || (other.in_step && !missed)};
  wants_whole_ |= missed && !is_whole;
  due_ |= wants_whole_ || owes_whole_;
  if (is_whole) {
    for (Subject* subject : subjects_) subject->forget(from);
  }
  for (const auto [subject, note] : notes) {
    if (subject < subjects_.size()) subjects_[subject]->hear(from, note);
  }
}

}  // namespace plenum
