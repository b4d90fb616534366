// Holding and hiding words.
//
// A word that is held or hidden has a node {"text", "state"}, which only the tabulator reads. A word that has been
// judged has a record.
#pragma once

#include "common/flat_map.h"
#include "kinds/write.h"

namespace plenum::poll {

// The parts of those nodes start with this.
constexpr std::string_view withheld_word_prefix = "-w";

// The words in a poll's log, so that only new ones are held. It reads them only once the poll asks for approval.
class KnownWords {
 public:
  // Call it before the word's ballot is appended.
  void hold_if_new(Item& item, std::string_view word);

 private:
  // Returns whether it is new.
  bool add(std::string_view word);

  FlatMap<ShortDigest, bool> digests_;
  LogIndex read_ = 0;
};

Refusal validate_verdict(Validation& validation);
Refusal apply_verdict(Write& write);
bool withholds_words(const Item& item);
// From the `words` of an earlier tally, if it has any.
void drop_withheld_words(const Item& item, Value& tally);

}  // namespace plenum::poll
