#include "storage/replica/bookmark.h"

#include "common/packer.h"
#include "common/value.h"

namespace plenum::replica {
namespace {

constexpr std::string_view bookmark_key = "replica";
constexpr size_t remembered_digests = 100'000;
constexpr Position most_unsaved_messages = 100;
constexpr size_t most_unsaved_bytes = 64 * 1024;

}  // namespace

// The key is no secret: this finds accidents, and the NATS password keeps strangers out.
ShortDigest fingerprint(std::string_view bytes) { return short_hash({}, bytes); }

bool Bookmark::is_in(const Store& store) { return store.get(Table::meta, bookmark_key).has_value(); }

void Bookmark::remove_from(Store& store) { store.erase(Table::meta, bookmark_key); }

void Bookmark::load(const Store& store, std::string_view instance_key) {
  const auto packed = store.get(Table::meta, bookmark_key);
  if (!packed) {
    origin = fingerprint(std::string(instance_key).append(store.get(Table::meta, "state").value_or("")));
    digests_ = {origin};
    return;
  }
  const Value saved = from_msgpack(*packed);
  origin = ShortDigest::from(saved["origin"].text());
  position = saved_position_ = saved["position"].natural();
  message_hash = ShortDigest::from(saved["message"].text());
  reread_from = saved["rereadFrom"].natural();
  batches_ = saved["batches"].natural();
  digests_ = {ShortDigest::from(saved["digest"].text())};
}

void Bookmark::save(Store& store) {
  store.put(Table::meta, bookmark_key,
            to_msgpack(Value::object({{"origin", Value::bytes(origin.view())},
                                      {"position", position},
                                      {"message", Value::bytes(message_hash.view())},
                                      {"rereadFrom", reread_from},
                                      {"batches", batches_},
                                      {"digest", Value::bytes(digests_.back().view())}})));
  saved_position_ = position;
  unsaved_bytes = 0;
}

void Bookmark::note(std::string_view seed, std::string_view answers, std::string_view diff) {
  std::string chained(digests_.back().view());
  chained.append(seed).append(fingerprint(answers).view()).append(fingerprint(diff).view());
  digests_.push_back(fingerprint(chained));
  ++batches_;
  if (digests_.size() > remembered_digests) digests_.pop_front();
}

bool Bookmark::is_overdue() const {
  return position >= saved_position_ + most_unsaved_messages || unsaved_bytes >= most_unsaved_bytes;
}

std::optional<bool> Bookmark::agrees_with(const Claim& claim) const {
  if (claim.batches > batches_) return false;
  const uint64_t batches_ago = batches_ - claim.batches;
  if (batches_ago >= digests_.size()) return std::nullopt;
  return digests_[digests_.size() - 1 - batches_ago] == claim.digest;
}

}  // namespace plenum::replica
