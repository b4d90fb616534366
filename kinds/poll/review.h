// The tabulator's side of moderation: which words are held or hidden, and the node that lists them for the host.
#pragma once

#include <set>
#include <string>

#include "common/id_map.h"
#include "kinds/poll/forms/form.h"

namespace plenum::poll {

class Review {
 public:
  // A change to a word's node. `counter` may be null.
  void judge(std::string_view part, View changes, Counter* counter);
  void tell(Counter& counter) const;
  Value fields() const;
  static Shape node();

 private:
  struct Verdict {
    std::string word;
    bool is_held = false;
  };

  void set_withheld(const Verdict& verdict, bool withheld, Counter* counter);

  IdMap<Verdict> verdicts_;  // by part
  std::set<std::string> held_;
  std::set<std::string> hidden_;
};

}  // namespace plenum::poll
