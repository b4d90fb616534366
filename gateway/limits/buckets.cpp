#include "gateway/limits/buckets.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "common/crypto.h"

namespace plenum {
namespace {

constexpr int64_t ns_per_ms = 1'000'000;

using Sender = Fixed<16, struct SenderTag>;

// Addresses are chosen by their owners, so they can't serve as their own hash.
struct SenderHash {
  size_t operator()(const Sender& sender) const { return absl::Hash<decltype(sender.bytes)>()(sender.bytes); }
};

}  // namespace

struct Buckets::Table : absl::flat_hash_map<Sender, int64_t, SenderHash> {};

Buckets::Buckets(Rate rate)
    : rate_(rate),
      cost_ns_(rate.count > 0 ? rate.period_seconds * 1000 * ns_per_ms / rate.count : 0),
      full_at_ns_(std::make_unique<Table>()) {}

Buckets::~Buckets() = default;

int64_t Buckets::wait_ms(std::string_view sender, int64_t now_ms) const {
  const auto found = full_at_ns_->find(Sender::from(sender));
  if (found == full_at_ns_->end()) return 0;
  const int64_t wait_ns = found->second - (rate_.count - 1) * cost_ns_ - now_ms * ns_per_ms;
  return wait_ns > 0 ? (wait_ns + ns_per_ms - 1) / ns_per_ms : 0;
}

void Buckets::spend(std::string_view sender, int64_t now_ms, int64_t count) {
  if (rate_.count == 0) return;
  int64_t& full_at_ns = (*full_at_ns_)[Sender::from(sender)];
  full_at_ns = std::max(full_at_ns, now_ms * ns_per_ms) + count * cost_ns_;
}

void Buckets::sweep(int64_t now_ms) {
  absl::erase_if(*full_at_ns_, [&](const auto& entry) { return entry.second <= now_ms * ns_per_ms; });
  if (full_at_ns_->size() < full_at_ns_->capacity() / 8) full_at_ns_->rehash(0);
}

size_t Buckets::size() const { return full_at_ns_->size(); }

}  // namespace plenum
