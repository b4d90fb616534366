#include "storage/replica/replica.h"

#include <absl/strings/str_join.h>

#include <algorithm>

#include "common/limits.h"

namespace plenum::replica {
namespace {

// While this many are on their way, the next entry grows instead, which shares out the cost of a quorum's sync.
constexpr size_t entries_in_flight = 2;
// After this long an entry is taken for lost. Its gateway resends the writes.
constexpr int64_t lost_after_ms = 250;
constexpr int64_t verdict_lifetime_ms = 5000;

}  // namespace

Replica::Replica(Storage& storage, Bookmark& bookmark, std::string name, uint64_t incarnation, Wires wires)
    : storage_(storage),
      bookmark_(bookmark),
      name_(std::move(name)),
      incarnation_(incarnation),
      wires_(std::move(wires)) {}

void Replica::take_batch(Delivery delivery) {
  if (bus::lane_of(delivery.signed_batch) == bus::Lane::reads) return waiting_reads_.push_back(std::move(delivery));
  waiting_writes_.add({delivery.gateway, delivery.settled_below, delivery.signed_batch});
}

void Replica::take_message(Position position, std::string_view message, int64_t now_ms) {
  const auto entry = joiner_.take(position, message);
  if (position == bookmark_.position && fingerprint(message) != bookmark_.message_hash) {
    throw Disagreement("message " + std::to_string(position) + " of the stream is not the one that this store applied");
  }
  if (position <= bookmark_.position) return;
  bookmark_.position = position;
  bookmark_.message_hash = fingerprint(message);
  bookmark_.reread_from = joiner_.oldest_incomplete().value_or(position);
  bookmark_.unsaved_bytes += message.size();
  has_read_ = true;
  if (entry) take_entry(*entry);
  if (ready_bytes_ >= limits::commit_bytes) apply(now_ms);
}

// The next entry leaves before the commit, so that the quorum's sync and this one overlap.
int64_t Replica::pump(int64_t now_ms) {
  while (!on_their_way_.empty() && now_ms >= on_their_way_.front().sent_ms + limits::peer_silence_ms) {
    on_their_way_.pop_front();
  }
  const auto due_ms = [&] {
    const bool has_work = !waiting_writes_.empty() || !waiting_reads_.empty();
    if (has_work && on_their_way_.size() < entries_in_flight) return now_ms;
    return appended_ms_ + (has_work || !is_in_touch(now_ms) ? lost_after_ms : limits::heartbeat_ms);
  };
  if (now_ms >= due_ms() || waiting_writes_.bytes() >= limits::commit_bytes) append(now_ms);
  if (has_read_) apply(now_ms);
  return due_ms();
}

std::string Replica::dissenters() const {
  std::vector<std::string> names;
  for (const auto& [name, verdict] : verdicts_) {
    if (!verdict.agrees) names.push_back(name);
  }
  return absl::StrJoin(names, " and ");
}

bool Replica::is_in_touch(int64_t now_ms) const {
  return current_as_of_ms_ && now_ms < *current_as_of_ms_ + limits::peer_silence_ms;
}

void Replica::append(int64_t now_ms) {
  const Claim claim = bookmark_.claim();
  Packer entry;
  bus::pack(entry, bus::StreamEntry{name_, claim.batches, claim.digest, waiting_writes_});
  waiting_writes_.clear();
  on_their_way_.push_back({++last_number_, now_ms, std::exchange(waiting_reads_, {})});
  appended_ms_ = now_ms;
  split(incarnation_, last_number_, entry.view(), wires_.append);
}

void Replica::take_entry(const Joiner::Entry& entry) {
  const bool own = entry.incarnation == incarnation_;
  const auto [name, applied_batches, digest, writes] = bus::read<bus::StreamEntry>(document_.unpack(entry.bytes));
  if (name != name_) claims_[std::string(name)] = {applied_batches, digest};
  for (const auto [gateway, settled_below, signed_batch] : writes) {
    ready_.push_back({own ? gateway : Delivery::no_gateway, settled_below, std::string(signed_batch)});
  }
  ready_bytes_ += entry.bytes.size();
  // It vouches for the reads of earlier entries too, which were lost.
  for (; own && !on_their_way_.empty() && on_their_way_.front().number <= entry.number; on_their_way_.pop_front()) {
    current_as_of_ms_ = on_their_way_.front().sent_ms;
    std::move(on_their_way_.front().reads.begin(), on_their_way_.front().reads.end(), std::back_inserter(ready_));
  }
}

void Replica::apply(int64_t now_ms) {
  Outcome outcome = storage_.process(ready_);
  ready_.clear();
  ready_bytes_ = 0;
  has_read_ = false;
  weigh_claims(now_ms);
  if (is_serving(now_ms)) wires_.tell_gateways(outcome);
}

// Of two that differ, neither can tell which is right, so both stop serving. One that is outvoted stops for good.
void Replica::weigh_claims(int64_t now_ms) {
  for (const auto& [name, claim] : std::exchange(claims_, {})) {
    if (const auto agrees = bookmark_.agrees_with(claim)) verdicts_[name] = {*agrees, now_ms};
  }
  std::erase_if(verdicts_, [&](const auto& peer) { return now_ms >= peer.second.heard_ms + verdict_lifetime_ms; });
  const auto against =
      std::count_if(verdicts_.begin(), verdicts_.end(), [](const auto& peer) { return !peer.second.agrees; });
  const auto in_favour = std::ssize(verdicts_) - against + 1;
  in_doubt_ = against >= in_favour;
  if (against > in_favour && is_in_touch(now_ms)) throw Disagreement("this store differs from " + dissenters(), true);
}

}  // namespace plenum::replica
