#include "tabulator/tabulator.h"

#include <algorithm>

#include "bus/pages.h"
#include "common/event_loop.h"
#include "common/limits.h"
#include "common/metrics.h"
#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr metrics::Metric derived_nodes{metrics::Sort::counter, "derived_nodes_total", "Nodes that were published"};
constexpr metrics::Metric backlog{metrics::Sort::gauge, "backlog_items", "Items whose derived nodes are out of date"};

constexpr size_t most_loading = 256;
constexpr size_t most_loading_missed = 16;
constexpr size_t most_tracked_items = 20'000;
constexpr size_t most_early_questions = 10'000;
constexpr int64_t tidy_interval_ms = 5000;
// After publishing, it rests this many times as long as that took, so changes merge instead of starving ballots.
constexpr int64_t rest_factor = 4;
// Storing a node costs more than deriving it, so an item that keeps changing rests this much longer for each.
constexpr int64_t rest_for_a_node_us = 50;
constexpr int64_t quiet_after_ms = 100;
// When many items are live at once, each also costs storage and the gateways work, so the stage rests for each.
constexpr int64_t rest_for_a_live_item_us = 300;
constexpr int64_t longest_round_us = 10'000;
constexpr int64_t least_cost_us = 20;
// An item that was published on another thread rests as long as that took, up to this.
constexpr int64_t longest_job_rest_us = 50'000;

}  // namespace

Tabulator::Tabulator(Stage stage, const Signer& signer, Wires wires, bool rebuild)
    : stage_(stage),
      signer_(signer),
      wires_(std::move(wires)),
      rebuild_(rebuild),
      calls_(wires_.send_packets),
      answers_(wires_.send_answers) {}

void Tabulator::restart() {
  calls_.forget_all();
  seq_.reset();
  items_.clear();
  unpublished_.clear();
  waiting_to_load_.clear();
  missed_.clear();
  loading_ = 0;
  publishing_ = false;
  jobs_.clear();
}

void Tabulator::take_news(std::string_view packed) {
  const auto news = bus::read<bus::News>(document_.unpack(packed));
  if (seq_ != news.seq_before()) {
    restart();
    finding_missed_ = true;
    rebuild_ ? find_all("") : find_changed({});
  }
  for (const bus::Diff diff : news.diffs) {
    for (const bus::ItemChange change : diff.items) take_change(change, diff.seq - 1);
  }
  seq_ = news.seq;
  if (!early_questions_.empty()) take_questions(bus::packed(std::exchange(early_questions_, {})));
}

void Tabulator::take_packets(std::string_view packed) {
  for (const View packet : document_.unpack(packed).items()) calls_.receive(packet, now_ms());
}

void Tabulator::take_questions(std::string_view packed) {
  for (const bus::Question asked : bus::List<bus::Question>::read(document_.unpack(packed))) take_question(asked);
}

void Tabulator::take_question(const bus::Question& asked) {
  const auto& [number, id, question, known_seq] = asked;
  // Another gateway may be ahead of the one that it follows, and its client may know of that gateway's diffs.
  if (!seq_ || known_seq > *seq_) {
    if (early_questions_.size() < most_early_questions) early_questions_.add(asked);
    return;
  }
  TrackedItem* item = track(id, *seq_);
  if (item == nullptr) return answer(number, no_such(id));
  if (item->is_loaded() && working_on(id) == nullptr) return answer(number, item->derivation().ask(question));
  item->questions.emplace_back(number, Value(question));
}

void Tabulator::find_changed(std::optional<Seq> from) {
  calls_.publish("poll/get", bus::request_for(bus::ListChanged{from}), now_ms(), [this](View answer) {
    const auto page = bus::read<bus::ChangedPage>(answer);
    if (page.gone) return find_all("");
    missed_.insert(page.items.begin(), page.items.end());
    page.next ? find_changed(page.next) : void(finding_missed_ = false);
  });
}

void Tabulator::find_all(std::string_view from) {
  calls_.publish("poll/get", bus::request_for(bus::ListItems{from}), now_ms(), [this](View answer) {
    const auto page = bus::read<bus::ItemPage>(answer);
    missed_.insert(page.items.begin(), page.items.end());
    page.next ? find_all(*page.next) : void(finding_missed_ = false);
  });
}

void Tabulator::take_change(const bus::ItemChange& change, Seq before) {
  if (Job* job = working_on(change.id)) return job->changes.add({change, before});
  if (change.fate != bus::Fate::changed) return untrack(change.id);
  const Kind* kind = kind_of(change.id);
  if (kind == nullptr || !has_input(*kind, stage_, change)) return;
  TrackedItem* item = track(change.id, before);
  if (item == nullptr) return;
  const auto effect = item->take_change(change);
  if (effect == TrackedItem::Effect::changed) mark_unpublished(*item, before);
  if (effect == TrackedItem::Effect::out_of_step) {
    before = item->unpublished_after.value_or(before);
    untrack(change.id);
    track(change.id, before);
  }
}

TrackedItem* Tabulator::track(std::string_view id, Seq unpublished_after) {
  auto found = items_.find(id);
  if (found == items_.end()) {
    const Kind* kind = kind_of(id);
    auto derivation = kind != nullptr ? kind->derive(stage_, id) : nullptr;
    if (!derivation) return nullptr;
    found = items_.emplace(id, std::make_shared<TrackedItem>(*kind, stage_, id, std::move(derivation))).first;
    waiting_to_load_.push_back(found->second);
    mark_unpublished(*found->second, unpublished_after);
  }
  found->second->used_ms = now_ms();
  return found->second.get();
}

void Tabulator::untrack(std::string_view id) {
  const auto found = items_.find(id);
  if (found == items_.end()) return;
  for (const auto& question : std::exchange(found->second->questions, {})) answer(question.first, no_such(id));
  items_.erase(found);
}

void Tabulator::mark_unpublished(TrackedItem& item, Seq after) {
  if (!item.unpublished_after) {
    unpublished_.push_back(items_.find(item.id())->second);
    item.marked_us = wires_.now_us();
  }
  item.unpublished_after = std::min(after, item.unpublished_after.value_or(after));
}

void Tabulator::load(TrackedItem& item) {
  ++loading_;
  const std::weak_ptr<TrackedItem> weak = items_.find(item.id())->second;
  calls_.publish("poll/get", item.next_read(), now_ms(), [this, weak](View page) {
    --loading_;
    const auto loaded = weak.lock();
    if (!loaded) return;
    if (page.is_null()) return untrack(loaded->id());
    loaded->take_page(page, *seq_);
    if (!loaded->is_loaded()) return load(*loaded);
    answer_waiting(*loaded);
  });
}

void Tabulator::answer_waiting(TrackedItem& item) {
  for (const auto& [number, question] : std::exchange(item.questions, {})) {
    answer(number, item.derivation().ask(Packed(question)));
  }
}

void Tabulator::answer(uint64_t number, const Result<Value>& result) {
  answers_.add(bus::packed(bus::Answer{number, result ? bus::Any::of(*result) : bus::Any::of(result.error())}));
}

int64_t Tabulator::work() {
  if (!seq_) return never;
  backlog.set(static_cast<double>(unpublished_.size() + missed_.size()));
  while (!missed_.empty() && loading_ + waiting_to_load_.size() < most_loading_missed) {
    track(missed_.extract(missed_.begin()).value(), 0);
  }
  for (; !waiting_to_load_.empty() && loading_ < most_loading; waiting_to_load_.pop_front()) {
    if (const auto item = waiting_to_load_.front().lock()) load(*item);
  }
  const int64_t wake_ms = publishing_ ? never : publish();
  answers_.flush();
  return std::min(wake_ms, calls_.flush(now_ms()));
}

// One publication is on its way at a time, besides those of the jobs on other threads.
int64_t Tabulator::publish() {
  const int64_t start_us = wires_.now_us();
  const auto to_ms = [](int64_t time_us) { return time_us == never ? never : time_us / 1000 + 1; };
  if (start_us < publish_at_us_) return to_ms(publish_at_us_);

  DerivedNodes output(signer_);
  int64_t wake_us = never;
  int64_t dearest_us = 0;
  int64_t repeated = 0;  // items that have been published before
  for (const auto& item : due_items(start_us)) {
    if (item->derivation().workload() >= wires_.offloaded_workload) {
      if (jobs_.size() < most_jobs) start_job(item);
    } else if (!output.full() && wires_.now_us() < start_us + longest_round_us) {
      if (item->publish_at_us > 0) ++repeated;
      dearest_us = std::max(dearest_us, publish_here(*item, output));
    }
  }
  std::erase_if(unpublished_, [&](const auto& weak) {
    const auto item = weak.lock();
    if (!item || !item->unpublished_after) return true;
    const bool awaits_thread = item->is_loaded() && item->publish_at_us <= start_us &&
                               item->derivation().workload() >= wires_.offloaded_workload;
    if (item->is_loaded() && !awaits_thread) wake_us = std::min(wake_us, item->publish_at_us);
    return false;
  });
  // One dear item rests by itself, and does not hold up the others.
  const int64_t end_us = wires_.now_us();
  if (output.node_count() > 1) publish_at_us_ = end_us + (end_us - start_us - dearest_us) * rest_factor;
  const int64_t live_rest_us = std::max<int64_t>(repeated - 1, 0) * rest_for_a_live_item_us;
  if (live_rest_us > 0) publish_at_us_ = std::max(publish_at_us_, end_us) + live_rest_us;

  const bool tidy = now_ms() >= tidied_ms_ + tidy_interval_ms;
  if (tidy) evict_idle();
  const Seq through = output.node_count() > 0 || tidy ? checkpoint() : 0;
  if (output.node_count() == 0 && through <= saved_checkpoint_) return to_ms(wake_us);

  publishing_ = true;
  send(output, *seq_, through, [this, through, end_us, live_rest_us] {
    // A slow answer means a busy server, where that rest is up to twice as long.
    publish_at_us_ += std::min(wires_.now_us() - end_us, live_rest_us);
    publishing_ = false;
    saved_checkpoint_ = through;
    if (through > 0) rebuild_ = false;
  });
  return never;
}

// First come those that have waited longest for what they cost, so that a thousand dear items hold up no cheap one.
std::vector<std::shared_ptr<TrackedItem>> Tabulator::due_items(int64_t now_us) const {
  std::vector<std::pair<double, std::shared_ptr<TrackedItem>>> due;
  for (const auto& weak : unpublished_) {
    auto item = weak.lock();
    if (!item || !item->is_loaded() || item->publish_at_us > now_us) continue;
    const size_t workload = item->derivation().workload();
    if (workload >= wires_.offloaded_workload && jobs_.size() >= most_jobs) continue;
    const int64_t cost_us = least_cost_us + std::max(item->cost_us, static_cast<int64_t>(workload));
    due.emplace_back(static_cast<double>(now_us - item->marked_us + 1) / static_cast<double>(cost_us), std::move(item));
  }
  std::ranges::stable_sort(due, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<std::shared_ptr<TrackedItem>> items;
  items.reserve(due.size());
  for (auto& entry : due) items.push_back(std::move(entry.second));
  return items;
}

// Returns how long it took, in microseconds.
int64_t Tabulator::publish_here(TrackedItem& item, DerivedNodes& output) {
  const int64_t start_us = wires_.now_us();
  const auto added = output.add(item.id(), item.derivation());
  if (added.is_all) item.unpublished_after.reset();
  const int64_t cost_us = wires_.now_us() - start_us;
  item.cost_us = cost_us;
  item.marked_us = start_us;
  item.publish_at_us = start_us + cost_us * (1 + rest_factor);
  if (start_us / 1000 < item.used_ms + quiet_after_ms) {
    item.publish_at_us += static_cast<int64_t>(added.nodes) * rest_for_a_node_us;
  }
  return cost_us;
}

void Tabulator::send(const DerivedNodes& nodes, Seq covers, Seq checkpoint, std::function<void()> stored) {
  derived_nodes.add(static_cast<double>(nodes.node_count()));
  calls_.publish("poll/put", nodes.message(covers, checkpoint), now_ms(),
                 [stored = std::move(stored)](View) { stored(); });
}

// Until the work ends, this thread leaves the item's Derivation alone.
void Tabulator::start_job(const std::shared_ptr<TrackedItem>& item) {
  const auto job = jobs_.emplace_back(
      std::make_shared<Job>(Job{item, *std::exchange(item->unpublished_after, {}), DerivedNodes(signer_)}));
  item->publish_at_us = never;
  const auto work = [job] { job->is_all = job->nodes.add(job->item->id(), job->item->derivation()).is_all; };
  wires_.offload(work, [this, job, covers = *seq_, start_us = wires_.now_us()] {
    if (std::ranges::count(jobs_, job) == 0) return;  // the stage has started again
    job->is_working = false;
    if (!job->is_all) mark_unpublished(*job->item, job->unpublished_after);
    const int64_t end_us = wires_.now_us();
    job->item->cost_us = end_us - start_us;
    send(job->nodes, covers, 0, [this, job, rested_us = end_us + std::min(end_us - start_us, longest_job_rest_us)] {
      std::erase(jobs_, job);
      job->item->publish_at_us = rested_us;
    });
    Document document;
    const std::string held = bus::packed(job->changes);
    for (const auto [change, before] : bus::List<HeldChange>::read(document.unpack(held))) take_change(change, before);
    answer_waiting(*job->item);
  });
}

Tabulator::Job* Tabulator::working_on(std::string_view id) const {
  for (const auto& job : jobs_) {
    if (job->is_working && job->item->id() == id) return job.get();
  }
  return nullptr;
}

Seq Tabulator::checkpoint() const {
  if (finding_missed_ || !missed_.empty()) return 0;
  Seq through = *seq_;
  for (const auto& job : jobs_) through = std::min(through, job->unpublished_after);
  for (const auto& weak : unpublished_) {
    if (const auto item = weak.lock()) through = std::min(through, *item->unpublished_after);
  }
  return through;
}

void Tabulator::evict_idle() {
  tidied_ms_ = now_ms();
  const int64_t idle_ms = items_.size() > most_tracked_items ? tidy_interval_ms : limits::idle_item_ms;
  absl::erase_if(items_, [&](const auto& entry) {
    return !entry.second->unpublished_after && working_on(entry.first) == nullptr &&
           entry.second->used_ms < tidied_ms_ - idle_ms;
  });
}

}  // namespace plenum
