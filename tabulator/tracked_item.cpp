#include "tabulator/tracked_item.h"

namespace plenum {

TrackedItem::TrackedItem(const Kind& kind, Stage stage, std::string_view id, std::unique_ptr<Derivation> derivation)
    : kind_(kind), stage_(stage), id_(id), derivation_(std::move(derivation)) {}

Value TrackedItem::next_read() const {
  if (phase_ == Phase::nodes) return Value::object({{"node", id_}, {"query", "nodes"}, {"from", next_part_}});
  return Value::object({{"node", id_}, {"query", "#log"}, {"from", log_size_}});
}

// Answers and diffs arrive in storage's order, so once a page reaches the end of the log, the next diff continues it.
void TrackedItem::take_page(View page) {
  if (phase_ == Phase::log) {
    take_entries(page["entries"].text());
  } else {
    for (const auto node : page["nodes"].members()) {
      const std::string_view part = part_of(node.key);
      is_input(part) ? derivation_->node(part, node.value) : derivation_->recall(part, node.value);
    }
    next_part_ = page["next"].text();
    if (!next_part_.empty()) return;
  }
  phase_ = derivation_->reads_log() && log_size_ < page["size"].natural() ? Phase::log : Phase::live;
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
