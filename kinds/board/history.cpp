#include "kinds/board/history.h"

#include "common/crypto.h"
#include "kinds/board/limits.h"

namespace plenum::board {

// A random start tells its moments from those of an earlier or a second indexer.
History::History() : oldest_(random_number() + 1) {}

void History::note(PostNumber post, const Standing& before) {
  if (!remembers(newest_mark_) || changed_since(newest_mark_, post)) return;
  if (post >= noted_.size()) noted_.resize(post + 1);
  changes_.push_back({before, noted_[post], post});
  noted_[post] = end();
  if (changes_.size() <= limits::remembered_standings) return;
  changes_.pop_front();
  ++oldest_;
}

void History::visit_changed(Moment moment, const std::function<void(PostNumber, const Standing&)>& visit) const {
  for (auto at = changes_.begin() + static_cast<ptrdiff_t>(moment - oldest_); at != changes_.end(); ++at) {
    if (at->last_noted <= moment) visit(at->post, at->before);
  }
}

}  // namespace plenum::board
