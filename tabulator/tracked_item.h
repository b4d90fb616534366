// One item's Derivation, and how far it has been fed.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bus/news.h"
#include "kinds/kind.h"

namespace plenum {

class TrackedItem {
 public:
  TrackedItem(const Kind& kind, Stage stage, std::string_view id, std::unique_ptr<Derivation> derivation);

  std::string_view id() const { return id_; }
  Derivation& derivation() { return *derivation_; }
  bool is_loaded() const { return phase_ == Phase::live; }

  // While it is not loaded: the poll/get to make next, and the answer to it.
  Value next_read() const;
  void take_page(View answer, Seq seq);

  enum class Effect { none, changed, out_of_step };
  Effect take_change(const bus::ItemChange& change);

  // The Tabulator's notes.
  std::optional<Seq> unpublished_after;  // the nodes in storage cover the diffs up to this, and no more
  int64_t publish_at_us = 0;
  int64_t marked_us = 0;  // since when it has waited to be published
  int64_t cost_us = 0;    // of the last time
  int64_t used_ms = 0;
  std::vector<std::pair<uint64_t, Value>> questions;  // that wait for it to load, or for another thread

 private:
  enum class Phase { nodes, log, live };

  bool is_input(std::string_view part) const { return kind_.derived_by(part) != stage_; }
  void take_entries(std::string_view entries);

  const Kind& kind_;
  Stage stage_;
  std::string id_;
  std::unique_ptr<Derivation> derivation_;
  Phase phase_ = Phase::nodes;
  std::string next_part_;
  LogIndex log_size_ = 0;
};

// Whether a change touches anything but what the stage itself derives.
bool has_input(const Kind& kind, Stage stage, const bus::ItemChange& change);

}  // namespace plenum
