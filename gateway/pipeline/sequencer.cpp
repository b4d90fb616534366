#include "gateway/pipeline/sequencer.h"

#include "common/event_loop.h"
#include "common/limits.h"
#include "common/metrics.h"
#include "common/refusal.h"

namespace plenum {
namespace {

using metrics::Metric;

constexpr Metric write_time{metrics::Sort::histogram, "write_seconds", "From a write's batch opening to its answer"};
constexpr Metric read_time{metrics::Sort::histogram, "read_seconds", "From a read's batch opening to its answer"};

// While this many are on their way, the open batch grows instead, which shares out the cost of signing and syncing.
constexpr size_t batches_in_flight = 2;
constexpr int64_t longest_open_ms = 100;
constexpr int64_t retry_ms = 20;
// Once a batch has waited in vain, those that find no stage wait only this long, so that requests which were held back
// behind it are refused before their clients give up.
constexpr int64_t outage_timeout_ms = 2000;

}  // namespace

Sequencer::Sequencer(uint64_t incarnation, bus::Lane lane, Wires wires)
    : incarnation_(incarnation), lane_(lane), wires_(std::move(wires)) {
  (lane == bus::Lane::writes ? write_time : read_time).observe(0, 0);
}

bool Sequencer::is_full() const {
  return unanswered_ >= limits::queued_requests || queued_bytes_ >= limits::queued_bytes;
}

void Sequencer::submit(const bus::RawHead& head, View message_id, View body, Ticket ticket, int64_t now_ms) {
  Batch& batch = open_batch(now_ms);
  const bool has_new_head = last_head_ != head;
  open_requests_.add({has_new_head ? bus::Any::of(head) : bus::Any(), message_id, body});
  if (has_new_head) {
    last_head_ = head;
    last_head_->target = last_target_ = head.target;
    last_head_->address = last_address_ = head.address;
    last_head_->host_key = last_host_key_ = head.host_key;
  }
  batch.tickets.push_back(std::move(ticket));
  ++unanswered_;
  if (batch.tickets.size() >= limits::batch_requests || open_requests_.bytes() >= limits::batch_bytes) seal(batch);
}

void Sequencer::tick(int64_t now_ms) { open_batch(now_ms); }

// Batches expire oldest first, and `settled_below` tells storage not to wait for them.
int64_t Sequencer::pump(int64_t now_ms) {
  while (!batches_.empty()) {
    Batch& oldest = batches_.front();
    if (oldest.step != Step::settled && now_ms < expiry_ms(oldest)) break;
    in_outage_ |= oldest.step != Step::settled;
    if (oldest.step == Step::open) seal(oldest);
    if (oldest.reached_storage && lane_ == bus::Lane::writes) {
      refuse_all(oldest,
                 refused<Code::timeout, "unanswered",
                         "Storage did not answer in time. The write may still land: repeat it with the same msgId.">());
    } else {
      refuse_all(oldest, refused<Code::unavailable, "stageDown",
                                 "A stage of the server is down. Nothing was written: try again shortly.">());
    }
    const Metric& answer_time = lane_ == bus::Lane::writes ? write_time : read_time;
    answer_time.observe(static_cast<double>(now_ms - oldest.opened_ms) / 1000, oldest.size);
    batches_.pop_front();
  }
  if (batches_.empty()) return never;

  int64_t wake_ms = expiry_ms(batches_.front());
  if (Batch& newest = batches_.back(); newest.step == Step::open) {
    if (batches_.size() <= batches_in_flight || now_ms >= newest.opened_ms + longest_open_ms) {
      seal(newest);
    } else {
      wake_ms = std::min(wake_ms, newest.opened_ms + longest_open_ms);
    }
  }
  bool in_order = true;  // every earlier batch has gone to storage
  for (Batch& batch : batches_) {
    if (batch.step != Step::raw && (batch.step != Step::validated || !in_order)) continue;
    if (!batch.sent_ms || now_ms >= *batch.sent_ms + limits::resend_after_ms) {
      const bool sent = batch.step == Step::raw ? wires_.to_validator(batch.bytes)
                                                : wires_.to_storage(batches_.front().counter, batch.bytes);
      batch.sent_ms = sent ? std::optional(now_ms) : std::nullopt;
      batch.reached_storage |= sent && batch.step == Step::validated;
    }
    wake_ms = std::min(wake_ms, batch.sent_ms ? *batch.sent_ms + limits::resend_after_ms : now_ms + retry_ms);
    in_order &= lane_ == bus::Lane::reads || (batch.step == Step::validated && batch.sent_ms);
  }
  return wake_ms;
}

bool Sequencer::take_verdict(const bus::Verdict& verdict, std::string_view signed_batch) {
  Batch* batch = find(verdict.counter, Step::raw);
  if (batch == nullptr) return false;
  batch->step = Step::validated;
  batch->sent_ms.reset();
  set_bytes(*batch, signed_batch);
  if (verdict.refusals.empty()) return true;

  std::vector<Ticket> tickets = std::exchange(batch->tickets, {});
  bus::ByPlace refusals(verdict.refusals);
  for (size_t place = 0; place < tickets.size(); ++place) {
    if (const auto refusal = refusals.take(place)) {
      answer(tickets[place], refusal->error);
    } else {
      batch->tickets.push_back(std::move(tickets[place]));
    }
  }
  return true;
}

void Sequencer::take_answers(const bus::BatchAnswers& answered) {
  Batch* batch = find(answered.counter, Step::validated);
  if (batch == nullptr) return;
  in_outage_ = false;
  if (!answered.answers) {
    return refuse_all(
        *batch, refused<Code::unavailable, "diskFull", "The server has no room to store this. Nothing was written.">());
  }
  const View all = document_.unpack(*answered.answers);
  ensure(all.size() == batch->tickets.size(), "storage answered a different number of requests");
  auto in = all.items();
  bus::ByPlace costs(answered.costs);
  std::vector<Ticket>& tickets = batch->tickets;
  for (size_t place = 0; place < tickets.size(); ++place) {
    const auto told = costs.take(place);
    answer(tickets[place], in.take(), told ? told->cost : bus::Cost());
  }
  settle(*batch);
}

void Sequencer::validators_changed() {
  for (Batch& batch : batches_) {
    if (batch.step == Step::raw) batch.sent_ms.reset();
  }
}

void Sequencer::storage_changed() {
  for (Batch& batch : batches_) {
    if (batch.step == Step::validated) batch.sent_ms.reset();
  }
}

int64_t Sequencer::expiry_ms(const Batch& batch) const {
  return batch.opened_ms + (in_outage_ && !batch.reached_storage ? outage_timeout_ms : limits::answer_timeout_ms);
}

Sequencer::Batch& Sequencer::open_batch(int64_t now_ms) {
  if (batches_.empty() || batches_.back().step != Step::open) batches_.push_back({next_counter_++, now_ms});
  return batches_.back();
}

void Sequencer::seal(Batch& batch) {
  Packer raw;
  bus::pack(raw, bus::RawBatch{{incarnation_, lane_, batch.counter}, open_requests_});
  set_bytes(batch, raw.view());
  batch.step = Step::raw;
  batch.size = batch.tickets.size();
  open_requests_.clear();
  last_head_.reset();
}

void Sequencer::set_bytes(Batch& batch, std::string_view bytes) {
  queued_bytes_ += bytes.size() - batch.bytes.size();
  batch.bytes = bytes;
}

Sequencer::Batch* Sequencer::find(uint64_t counter, Step step) {
  if (batches_.empty() || counter - batches_.front().counter >= batches_.size()) return nullptr;
  Batch& batch = batches_[counter - batches_.front().counter];
  return batch.step == step ? &batch : nullptr;
}

void Sequencer::refuse_all(Batch& batch, const Error& error) {
  const Packed refusal = bus::packed_error(error);
  for (Ticket& ticket : batch.tickets) answer(ticket, refusal);
  settle(batch);
}

void Sequencer::settle(Batch& batch) {
  batch.step = Step::settled;
  batch.tickets.clear();
  set_bytes(batch, "");
}

void Sequencer::answer(Ticket& ticket, View answer, const bus::Cost& cost) {
  --unanswered_;
  if (ticket.details && ticket.details->settled) return ticket.details->settled(answer, cost);
  wires_.answer(ticket, answer);
}

}  // namespace plenum
