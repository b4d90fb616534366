#include "storage/storage.h"

#include "common/clock.h"
#include "common/encoding.h"
#include "common/log.h"
#include "common/metrics.h"
#include "storage/reads.h"
#include "storage/replica/bookmark.h"
#include "storage/writes.h"

namespace plenum {
namespace {

constexpr metrics::Metric commit_time{metrics::Sort::histogram, "commit_seconds", "Writing and syncing one commit"};
constexpr metrics::Metric failed_commits{metrics::Sort::counter, "failed_commits_total", "Commits that found no room"};

// Far longer than a gateway resends a batch.
constexpr int64_t gateway_memory_ms = 60 * 60 * 1000;

}  // namespace

struct Storage::State {
  State(Store& store, DiffLog::Bounds bounds)
      : progress(Progress::load(store)), diffs(store, progress, bounds), items(store, progress), memos(store) {}

  Progress progress;
  DiffLog diffs;
  Items items;
  Memos memos;
};

struct Storage::Opened {
  const Delivery* delivery;
  bus::BatchHeader header;
  bus::SignedRequests requests;
};

// What one call of `process` has to tell.
struct Storage::Round {
  void answer(const Opened& batch, std::optional<bus::Bytes> bytes, const bus::Costs& costs = {}) {
    if (batch.delivery->gateway == Delivery::no_gateway) return;
    answers[batch.delivery->gateway].add({batch.header.lane, batch.header.counter, bytes, costs});
  }

  bus::ListWriter<bus::Diff> diffs;
  Announcements announcements;
  std::map<size_t, bus::ListWriter<bus::BatchAnswers>> answers;  // by gateway
  bool changed = false;
};

Storage::Storage(const std::string& folder, std::string validator_key, DiffLog::Bounds bounds,
                 replica::Bookmark* bookmark)
    : is_new_(!Store::exists(folder)),
      store_(folder),
      validator_key_(std::move(validator_key)),
      bounds_(bounds),
      bookmark_(bookmark) {
  failed_commits.add(0);
  load();
}

Storage::~Storage() = default;

void Storage::load() {
  state_.reset();
  store_.begin_reading();
  state_ = std::make_unique<State>(store_, bounds_);
  if (unsaved_jump_ && unsaved_jump_->seq > seq()) state_->progress = *unsaved_jump_;
  if (bookmark_ != nullptr) {
    bookmark_->load(store_, validator_key_);
  } else if (replica::Bookmark::is_in(store_)) {
    throw std::runtime_error("this store is one replica of a cluster: set --nats, or serve a backup of it by itself");
  }
  store_.abort();
}

void Storage::resume(Seq witnessed, int64_t now_ms) {
  Progress& progress = state_->progress;
  if (witnessed == 0 ? is_new_ : progress.has_had(witnessed)) return;
  progress.jump(std::max(now_ms, static_cast<int64_t>(witnessed / Progress::diffs_per_ms) + 1));
  unsaved_jump_ = progress;
  Round round;
  round.changed = true;
  write({}, round);
}

Outcome Storage::process(std::span<const Delivery> deliveries) {
  std::vector<Opened> writes;
  std::vector<Opened> reads;
  if (documents_.size() < deliveries.size()) documents_.resize(deliveries.size());
  for (size_t index = 0; index < deliveries.size(); ++index) {
    const auto packed = bus::open_signed_batch(validator_key_, deliveries[index].signed_batch);
    if (!packed) {
      log::warn("batch refused: no validator signed it");
      continue;
    }
    const auto batch = bus::read<bus::SignedBatch>(documents_[index].unpack(*packed));
    const Opened opened{&deliveries[index], batch.header, batch.requests};
    (opened.header.lane == bus::Lane::writes ? writes : reads).push_back(opened);
  }

  Round round;
  round.changed = bookmark_ != nullptr && bookmark_->is_overdue();
  if (!writes.empty() || round.changed) write(writes, round);
  store_.begin_reading();
  read(reads, round);
  Outcome outcome{
      bus::packed(bus::News{seq(), state_->items.next_deadline_ms(), round.diffs, round.announcements.list})};
  store_.abort();
  for (const auto& [gateway, answers] : round.answers) outcome.answers[gateway] = bus::packed(answers);
  if (deliveries.empty()) documents_.clear();
  return outcome;
}

void Storage::write(std::span<const Opened> batches, Round& round) {
  try {
    store_.begin_writing();
    for (const Opened& batch : batches) apply(batch, round);
    if (!round.changed) return store_.abort();
    state_->diffs.trim(state_->progress.time_ms);
    state_->progress.save(store_);
    if (bookmark_ != nullptr) bookmark_->save(store_);
    const int64_t start_us = steady_us();
    store_.commit();
    commit_time.observe(static_cast<double>(steady_us() - start_us) / 1e6);
  } catch (const StoreFull& full) {
    if (bookmark_ != nullptr) throw;
    failed_commits.add();
    log::error("writes refused: no room", {{"reason", full.what()}});
    store_.abort();
    load();
    round = {};
    for (const Opened& batch : batches) {
      const auto known = state_->progress.gateways.find(batch.header.incarnation);
      if (known != state_->progress.gateways.end() && batch.header.counter < known->second.next_counter) continue;
      uint64_t& refused_below = refused_below_[batch.header.incarnation];
      refused_below = std::max(refused_below, batch.header.counter + 1);
      round.answer(batch, std::nullopt);
    }
  }
}

void Storage::apply(const Opened& batch, Round& round) {
  const bus::BatchHeader& header = batch.header;
  Progress& progress = state_->progress;
  const std::string outbox = to_key(header.incarnation);
  const auto known = progress.gateways.find(header.incarnation);
  const uint64_t next =
      std::max(known == progress.gateways.end() ? 0 : known->second.next_counter, batch.delivery->settled_below);
  if (header.counter < next) {
    if (const auto answers = store_.get(Table::outbox, outbox + to_key(header.counter))) round.answer(batch, answers);
    return;
  }
  if (const auto refused = refused_below_.find(header.incarnation);
      refused != refused_below_.end() && header.counter < refused->second) {
    return round.answer(batch, std::nullopt);
  }
  if (header.counter > next) return;  // the gateway resends what is missing, and then this

  round.changed = true;
  progress.advance_to(header.time_ms);
  progress.gateways[header.incarnation] = {header.counter + 1, progress.elapsed_ms};
  forget_silent_gateways();

  Packer answers;
  answers.array(batch.requests.size());
  state_->items.begin_batch(header.time_ms);
  bus::Costs costs;
  apply_writes({store_, state_->items, state_->memos, progress, round.announcements}, header, batch.requests, answers,
               costs);
  state_->memos.finish_batch(progress.elapsed_ms);
  const std::string diff = state_->items.finish_batch(state_->diffs);
  if (bookmark_ != nullptr) bookmark_->note(header.seed, answers.view(), diff);
  if (!diff.empty()) round.diffs.add(bus::PackedValue{diff});
  store_.erase_range(Table::outbox, outbox, outbox + to_key(batch.delivery->settled_below));
  store_.put(Table::outbox, outbox + to_key(header.counter), answers.view());
  round.answer(batch, answers.view(), costs);
}

void Storage::forget_silent_gateways() {
  Progress& progress = state_->progress;
  std::erase_if(progress.gateways, [&](const auto& gateway) {
    if (gateway.second.heard_ms >= progress.elapsed_ms - gateway_memory_ms) return false;
    store_.erase_range(Table::outbox, to_key(gateway.first), to_key(gateway.first + 1));
    return true;
  });
}

void Storage::read(std::span<const Opened> batches, Round& round) {
  for (const Opened& batch : batches) {
    Packer answers;
    answers.array(batch.requests.size());
    state_->items.begin_reading(batch.header.time_ms);
    bus::Costs costs;
    answer_reads({state_->items, state_->diffs, state_->progress, round.announcements}, batch.requests, answers, costs);
    round.answer(batch, answers.view(), costs);
  }
}

void Storage::evict_idle(int64_t steady_now_ms) {
  state_->items.evict_idle(steady_now_ms);
  store_.tidy();
}

uint64_t Storage::content_bytes() {
  store_.begin_reading();
  const uint64_t bytes = store_.bytes_of(Table::nodes) + store_.bytes_of(Table::log) + store_.bytes_of(Table::records);
  store_.abort();
  return bytes;
}

std::map<std::string, std::string> Storage::damaged_items() {
  std::map<std::string, std::string> items;
  store_.begin_reading();
  state_->items.home().scan_records(damaged_prefix, "", [&](std::string_view id, std::string_view reason) {
    return items.emplace(id, reason).second;
  });
  store_.abort();
  return items;
}

Seq Storage::seq() const { return state_->progress.seq; }

}  // namespace plenum
