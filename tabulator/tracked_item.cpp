#include "tabulator/tracked_item.h"

#include "bus/pages.h"

namespace plenum {

TrackedItem::TrackedItem(const Kind& kind, Stage stage, std::string_view id, std::unique_ptr<Derivation> derivation)
    : kind_(kind), stage_(stage), id_(id), derivation_(std::move(derivation)) {}

Value TrackedItem::next_read() const {
  return phase_ == Phase::nodes ? bus::request_for(bus::ListNodes{next_part_}, id_)
                                : bus::request_for(bus::ReadLog{log_size_}, id_);
}

// Answers and diffs arrive in storage's order, so once a page reaches the end of the log, the next diff continues it.
// But a repeated read can be answered late, and its page would undo the diffs that came in between.
void TrackedItem::take_page(View answer, Seq seq) {
  LogIndex size = 0;
  if (phase_ == Phase::log) {
    const auto page = bus::read<bus::LogPage>(answer);
    if (page.seq != seq) return;
    take_entries(page.entries);
    size = page.size;
  } else {
    const auto page = bus::read<bus::NodePage>(answer);
    if (page.seq != seq) return;
    for (const auto node : page.nodes.members()) {
      const std::string_view part = part_of(node.key);
      is_input(part) ? derivation_->node(part, node.value) : derivation_->recall(part, node.value);
    }
    next_part_ = page.next.value_or("");
    if (page.next) return;
    size = page.size;
  }
  phase_ = derivation_->reads_log() && log_size_ < size ? Phase::log : Phase::live;
}

TrackedItem::Effect TrackedItem::take_change(const bus::ItemChange& change) {
  Effect effect = Effect::none;
  for (const bus::NodeChange node : change.nodes) {
    if (!is_input(node.part) || kind_.streams(node.part)) continue;
    effect = Effect::changed;
    // A page that is still to come has this change in it.
    if (phase_ != Phase::nodes || node.part < next_part_) derivation_->node(node.part, node.patch);
  }
  if (change.entries.empty() || !is_loaded() || !derivation_->reads_log()) return effect;
  if (change.first_index != log_size_) return Effect::out_of_step;
  take_entries(change.entries);
  return Effect::changed;
}

void TrackedItem::take_entries(std::string_view entries) {
  thread_local Document document;
  for (const auto [entry, replaced] : bus::read_entries(document, entries))
    derivation_->entry(log_size_++, entry, replaced);
}

bool has_input(const Kind& kind, Stage stage, const bus::ItemChange& change) {
  for (const bus::NodeChange node : change.nodes) {
    if (kind.derived_by(node.part) != stage) return true;
  }
  return !change.entries.empty();
}

}  // namespace plenum
