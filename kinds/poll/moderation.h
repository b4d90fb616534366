// Holding and hiding words.
//
// A word that is held or hidden has a node {"text", "state"}, which only the tabulator reads. A word that has been
// sent or judged before has a record, so that only new ones are held.
#pragma once

#include "kinds/write.h"

namespace plenum::poll {

// The parts of those nodes start with this.
constexpr std::string_view withheld_word_prefix = "-w";

Refusal validate_verdict(Validation& validation);
Refusal apply_verdict(Write& write);
// For each word that a ballot brings.
void note_word(Item& item, std::string_view word, bool hold_if_new);
bool withholds_words(const Item& item);
// From the `words` of an earlier tally, if it has any.
void drop_withheld_words(const Item& item, Value& tally);

}  // namespace plenum::poll
